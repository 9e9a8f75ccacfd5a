// Package limits tries the limits that the manual states on a server process whose memory is capped.
// It runs on Linux, with `make test-limits`.
package limits
