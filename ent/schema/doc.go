// Package schema describes what Pharos stores. Times are Unix seconds in plain integers, because MySQL's
// TIMESTAMP ends in 2038, and a column named *_key holds text.Key of its neighbour, so that both databases compare
// it alike.
package schema
