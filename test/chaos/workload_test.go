//go:build linux

package chaos

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// impatience is how long the workload's clients wait, so some leave in mid-write.
	impatience = 5 * time.Second
	// longestAnswer is the server's 30 seconds for a request, and some to spare.
	longestAnswer = 45 * time.Second
)

// workload is people using a site, whatever state it is in.
type workload struct {
	*site
	*history
	words   atomic.Int64
	running sync.WaitGroup
	ctx     context.Context
	cancel  context.CancelFunc

	// Each of these belongs to one goroutine until the workload has stopped.
	fans          []*fan
	announcements []string
	careers       map[int]string // the last job of each person whose career was acknowledged

	// fixture is what probes ask for.
	fixture struct{ id, word, imageURL string }
}

func startWorkload(s *site) *workload {
	w := &workload{site: s, history: &history{start: time.Now()}, careers: map[int]string{}}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	s.t.Cleanup(w.stop)
	w.prepareProbes()
	next, dice := firstCareer, rand.New(rand.NewPCG(*seed, 0))
	await(s.t, "a first career and announcement", func() bool {
		next++
		require.Less(s.t, next, people, "writes keep failing: %v", w.surprises)
		w.tellCareer(dice, next)
		w.announce(dice)
		return len(w.careers) > 0 && len(w.announcements) > 0
	})

	var streams uint64
	every := func(pause time.Duration, step func(*rand.Rand)) {
		streams++
		dice := rand.New(rand.NewPCG(*seed, streams))
		w.running.Go(func() {
			for w.rest(pause) {
				step(dice)
			}
		})
	}
	for user := firstAuthor; user < firstCareer; user++ {
		f := &fan{workload: w, user: user, marks: map[mark]state{}}
		w.fans = append(w.fans, f)
		every(100*time.Millisecond, (&author{workload: w, user: user}).step)
		every(200*time.Millisecond, f.step)
		every(40*time.Millisecond, w.browse)
	}
	for node := range s.nodes {
		every(50*time.Millisecond, func(*rand.Rand) { w.watchAdded(node) })
		every(50*time.Millisecond, func(*rand.Rand) { w.watchChanged(node) })
	}
	every(time.Second, w.announce)
	every(time.Second, func(dice *rand.Rand) {
		// Ever more slowly, so that the people last out a long run.
		if next++; next <= people {
			w.tellCareer(dice, next)
			w.rest(time.Duration(next-firstCareer) * 100 * time.Millisecond)
		}
	})
	return w
}

func (w *workload) stop() {
	w.cancel()
	w.running.Wait()
}

// rest reports whether the workload is still going afterwards.
func (w *workload) rest(pause time.Duration) bool {
	select {
	case <-w.ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

func (w *workload) on(node, user int) client {
	return client{history: w.history, node: w.nodes[node%len(w.nodes)].address, token: w.tokens[user], timeout: impatience}
}

// anywhere seldom picks a frozen node, as with a balancer. Otherwise every client would soon be waiting on it, and it
// would sleep through no revocation.
func (w *workload) anywhere(dice *rand.Rand, user int) client {
	if w.nodes[0].frozen.Load() && dice.IntN(100) > 0 {
		return w.on(1, user)
	}
	return w.on(dice.IntN(2), user)
}

// newWord has a fixed length, so that none is the start of another.
func (w *workload) newWord() string { return fmt.Sprintf("w%06dx", w.words.Add(1)) }

// recent gives up to so many of the latest threads.
func (w *workload) recent(count int) (threads []*thread) {
	w.with(func() { threads = w.threads[max(0, len(w.threads)-count):] })
	return threads
}

func (w *workload) announce(dice *rand.Rand) {
	title := w.newWord()
	const query = `mutation($t: String!) { announce(title: $t, text: "Hear") { id } }`
	if w.anywhere(dice, admin).send(write, query, vars{"t": title}).ok() {
		w.announcements = append(w.announcements, title)
	}
}

// tellCareer gives the worker something to embed and to index.
func (w *workload) tellCareer(dice *rand.Rand, user int) {
	c, job := w.anywhere(dice, user), w.newWord()
	for i, title := range []string{"Waiter", job} {
		made := c.send(write, `mutation($f: FootprintInput!) { createFootprint(input: $f) { id } }`,
			vars{"f": vars{"title": title, "occurAt": time.Date(2010+i, 6, 1, 0, 0, 0, 0, time.UTC).Unix()}})
		const publish = `mutation($id: ID!) { publishFootprint(id: $id) { id } }`
		if !made.ok() || !c.send(write, publish, vars{"id": made.get("createFootprint.id").Str}).ok() {
			return
		}
	}
	w.careers[user] = job
}
