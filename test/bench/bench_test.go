package bench

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

var shapes = []shape{
	{name: "standard", tweets: 100_000, restricted: 0.3},
	{name: "restricted99", tweets: 100_000, restricted: 0.99},
	{name: "hidden9999", tweets: 100_000, restricted: 0.9999, closed: true},
	{name: "extremes", tweets: 100_000, restricted: 0.3, extreme: true},
	{name: "million", tweets: 1_000_000, restricted: 0.3},
}

// bareCalls is enough for the clock ticks in /proc to give the bare server's cost to about one part in a hundred.
const bareCalls = 40_000

func BenchmarkAPI(b *testing.B) {
	binary := build(b)
	for _, backEnd := range []string{"mysql", "sqlite"} {
		b.Run(backEnd, func(b *testing.B) {
			for _, s := range shapes {
				b.Run(s.name, func(b *testing.B) { measureCommunity(b, install(b, binary, backEnd), s) })
			}
		})
	}
}

func measureCommunity(b *testing.B, site installation, s shape) {
	c := generate(b, s)
	elapsed, peak := site.load(b, c.tweetFile)
	b.Run("import", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(s.tweets)/elapsed.Seconds(), "tweets/s")
		b.ReportMetric(float64(peak>>20), "peak-MB")
	})

	if s == shapes[0] || s.extreme {
		site.load(b, c.socialFile)
	}
	if s.extreme {
		site.load(b, writeLines(b, writeExtremes))
	}
	// A worker would index while it is measured. Only the standard community has writes, and so needs one.
	serve := []string{"serve", "--no-worker"}
	if s == shapes[0] {
		serve = serve[:1]
		site.index(b)
	}

	d := newDriver(site.tokens(b))
	began := time.Now()
	pharos := start(b, site.command(serve...), site.helpers...)
	var page bytes.Buffer
	request := operation(standardPage, nil)
	require.NoError(b, d.send(pharos.url, 1, request, &page))
	firstAnswer := time.Since(began)
	b.Run("start", func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(firstAnswer.Milliseconds()), "first-answer-ms")
	})
	bare := startBare(b, page.String())
	measureBare := func(b *testing.B, calls int) measurement {
		return d.run(b, bare, calls, everyone.any, func(int) call {
			return checked(request, func(answer []byte) bool { return bytes.Equal(answer, page.Bytes()) })
		})
	}
	b.Run("bare", func(b *testing.B) {
		m := measureBare(b, max(b.N, bareCalls))
		m.report(b, m.cpuEach)
	})

	// A closed community shows its callers too few tweets to page through.
	halfway := workload{name: "cursor-halfway", everywhere: !s.closed, prepare: func(c *community) work {
		return d.halfwayWork(b, pharos, c)
	}}
	for _, w := range slices.Insert(slices.Clone(workloads), 1, halfway) {
		if w.extreme != s.extreme || !w.extreme && !w.everywhere && s != shapes[0] {
			continue
		}
		var next work
		target, viewers := pharos, everyone
		if w.viewers.count != 0 {
			target, viewers = start(b, site.command("serve", "--no-worker", "--rate-limit=100000"), site.helpers...), w.viewers
		}
		b.Run(w.name, func(b *testing.B) {
			if next == nil { // the framework's first call, with b.N of 1, warms the caches
				next = w.prepare(c)
				d.run(b, target, userCount, func(n int) int { return viewers.first + n%viewers.count }, next)
				if w.writes {
					target.settle(b)
				}
				return
			}
			// The machine's speed drifts, so the bare server runs on both sides of each measurement.
			before := measureBare(b, bareCalls)
			m := d.run(b, target, b.N, viewers.any, next)
			if w.writes {
				m.cpuEach += target.settle(b) / time.Duration(b.N)
			}
			m.report(b, (before.cpuEach+measureBare(b, bareCalls).cpuEach)/2)
			b.ReportMetric(float64(peakMemory(target.pids[0])>>20), "peak-MB")
			if w.viewers.count != 0 {
				time.Sleep(3 * time.Second) // the other server must not find these viewers over its own rate limit
			}
		})
		if w.name == "page" && next != nil {
			d.timeEach(b, "page-on-one-connection", pharos, next)
		}
	}
	if s.extreme {
		d.timeRevocations(b, pharos)
	}
}
