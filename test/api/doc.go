// Package api tests the server from outside, as a client meets it, one topic to a file.
package api
