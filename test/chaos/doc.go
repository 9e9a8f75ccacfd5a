// Package chaos breaks real processes under a running workload, records what every client saw, and checks that
// history against the rules. It runs on Linux, with `make chaos`; see docs/faults.md.
package chaos
