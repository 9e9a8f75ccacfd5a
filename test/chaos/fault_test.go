//go:build linux

package chaos

import (
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// fault is something that goes wrong, and is then put right from outside: nothing is done to Pharos to help it along.
type fault struct {
	name       string
	begin, end func()
	// breaks are the requests that it may fail. All others must go on working, on the last node.
	breaks []kind
	// silent means that no node is left to say UNAVAILABLE.
	silent bool
}

// needs names the requests that cannot do without a part.
var needs = map[string][]kind{
	"MySQL": probed, "MinIO": {imageBytes, upload}, "embedding": {roleModels}, "Qdrant": {roleModels},
}

func kill(p *process) fault {
	return fault{name: "kill " + p.name, begin: p.kill, end: p.restart, breaks: needs[p.name]}
}

func freeze(p *process) fault {
	return fault{name: "freeze " + p.name, begin: p.freeze, end: p.thaw, breaks: needs[p.name]}
}

// rollBack brings back all that Redis held before the revocations made meanwhile. A node is restarted too, since one
// with warm caches would hardly ask.
func (w *workload) rollBack() fault {
	server, node := w.parts["Redis"], w.nodes[0]
	return fault{name: "roll Redis back", begin: func() {
		client := redis.NewClient(&redis.Options{Addr: server.address, ReadTimeout: patience})
		defer client.Close()
		require.NoError(w.t, client.Save(w.t.Context()).Err())
		saved := w.now()
		await(w.t, "revocations after the snapshot", func() bool { return w.revokedSince(saved) >= authors })
	}, end: func() {
		node.kill()
		server.kill()
		server.restart()
		node.restart()
	}}
}

func (w *workload) revokedSince(since moment) (count int) {
	w.with(func() {
		for _, t := range w.threads {
			if t.revoked != 0 && t.revoking > since {
				count++
			}
		}
	})
	return count
}

// suffer holds a fault, ends it, waits for the site to recover, and logs what users met.
func (w *workload) suffer(f fault, hold time.Duration) figures {
	// Between faults the workload gets on, so that each begins amid writes and with warm caches.
	calm := w.now()
	await(w.t, "revocations before "+f.name, func() bool { return w.revokedSince(calm) >= authors })

	f.begin()
	began, last, refusals := w.now(), len(w.nodes)-1, ""
	if !f.silent {
		// Waiting out each deadline is most of what makes the full form long.
		if *form == "full" || hold == 0 {
			refusals = w.awaitRefusals(f.breaks, last)
		}
		w.awaitService(without(probed, f.breaks), last)
	}
	if w.nodes[0].frozen.Load() {
		await(w.t, "revocations that the frozen node misses", func() bool { return w.revokedSince(began) >= authors })
	}
	time.Sleep(began + hold - w.now())
	held := w.now()
	f.end()
	ended := w.now()
	w.awaitService(probed, w.everyNode()...)
	recovery := w.now() - ended
	w.sweep()

	during := w.figures(began, held)
	if refusals != "" {
		refusals = "; seconds to refuse: " + refusals
	}
	w.t.Logf("%-24s for %4.1fs: %v; recovered in %.1fs%s", f.name, (held - began).Seconds(), during, recovery.Seconds(), refusals)
	return during
}

// figures sum up the requests that began in some period.
type figures struct {
	requests, failed int
	// reads are the times of the single reads that succeeded, sorted.
	reads []time.Duration
}

func (h *history) figures(from, to moment) (f figures) {
	h.with(func() {
		for _, c := range h.calls {
			if c.began < from || c.began > to {
				continue
			}
			if f.requests++; c.failure == unavailable || c.failure == noAnswer {
				f.failed++
			} else if c.kind == single {
				f.reads = append(f.reads, c.ended-c.began)
			}
		}
	})
	slices.Sort(f.reads)
	return f
}

func (f figures) read(percentile int) time.Duration {
	if len(f.reads) == 0 {
		return 0
	}
	return f.reads[len(f.reads)*percentile/100].Round(100 * time.Microsecond)
}

func (f figures) String() string {
	return fmt.Sprintf("%d of %d requests failed, single reads p50 %v p99 %v", f.failed, f.requests, f.read(50), f.read(99))
}
