package ratelimit

import (
	"time"

	"github.com/maypok86/otter/v2"
)

// maxLocalKeys bounds a limiter's memory. Past it, the keys that are used least are forgotten.
const maxLocalKeys = 100_000

// localCounters keeps counters in this process alone.
type localCounters struct {
	// An interface spares every package that can reach a limiter from compiling otter again.
	counters interface {
		Compute(string, func(counter, bool) (counter, otter.ComputeOp)) (counter, bool)
		CleanUp()
		EstimatedSize() int
	}
	clock monotonicClock
	rate  rate
}

func newLocalCounters(rate rate) *localCounters {
	clock := monotonicClock{origin: time.Now()}
	return &localCounters{
		counters: otter.Must(&otter.Options[string, counter]{
			MaximumSize: maxLocalKeys,
			Clock:       clock,
			ExpiryCalculator: otter.ExpiryWritingFunc(func(entry otter.Entry[string, counter]) time.Duration {
				return time.Duration(rate.lifetime(entry.Value)) * time.Millisecond
			}),
		}),
		clock: clock,
		rate:  rate,
	}
}

func (l *localCounters) add(key string, n int64) (wait int64) {
	l.counters.Compute(key, func(c counter, _ bool) (counter, otter.ComputeOp) {
		// A refusal is written too: it tells the cache that this key is in use, and must not be the one to go.
		c, wait = l.rate.add(c, time.Since(l.clock.origin).Milliseconds(), n)
		return c, otter.WriteOp
	})
	return wait
}

// monotonicClock is an [otter.Clock] that ignores changes to the time of day. It never ticks, so expired counters
// are swept during writes and a limiter has no goroutine to stop.
type monotonicClock struct{ origin time.Time }

func (c monotonicClock) NowNano() int64 { return int64(time.Since(c.origin)) }

func (monotonicClock) Tick(time.Duration) <-chan time.Time { return nil }
