package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// figures are by unit.
type figures map[string]float64

// measureOnce is b.Run for work of a fixed size, which the framework would otherwise repeat.
func measureOnce(b *testing.B, name string, measure func(*testing.B) figures) {
	var found figures
	b.Run(name, func(b *testing.B) {
		if found == nil {
			found = measure(b)
		}
		b.ReportMetric(0, "ns/op")
		for unit, value := range found {
			b.ReportMetric(value, unit)
		}
	})
}

func onEachBackEnd(b *testing.B, run func(b *testing.B, backEnd string)) {
	for _, backEnd := range []string{"mysql", "sqlite"} {
		b.Run(backEnd, func(b *testing.B) { run(b, backEnd) })
	}
}

// exactCPU reads each process's CPU clock, for spans too short for the ticks in /proc.
func (s server) exactCPU(b *testing.B) (total time.Duration) {
	for _, pid := range s.pids {
		var used unix.Timespec
		require.NoError(b, unix.ClockGettime(int32(^pid<<3|2), &used)) // what clock_getcpuclockid gives
		total += time.Duration(used.Nano())
	}
	return total
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

func micros(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }
