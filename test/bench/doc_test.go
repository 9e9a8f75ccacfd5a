// Package bench measures the real binary through HTTP, beside a bare net/http server in the same run. Run it with
// `make bench`. It reads CPU time from /proc, so it needs Linux.
package bench
