// Package wide times every query and mutation on a small community and on one a hundred times larger, to show what
// grows faster than its job. It holds only a benchmark: run `make bench-wide`.
package wide
