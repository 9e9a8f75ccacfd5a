package gqlstream

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// checksEach is how many tokens one goroutine checks in turn, few enough that it is quick even if none is cached.
const checksEach = 256

// tokenWatch ends idle connections whose tokens have ended. Checking them all together costs a fraction of a timer each.
type tokenWatch struct {
	mu sync.Mutex
	// watched is nil while nothing runs.
	watched map[*connection]struct{}
}

// add watches a connection until it ends.
func (t *tokenWatch) add(c *connection) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.watched == nil {
		t.watched = map[*connection]struct{}{}
		go t.run(c.running)
	}
	t.watched[c] = struct{}{}
	context.AfterFunc(c.ctx, func() { t.remove(c) })
}

func (t *tokenWatch) remove(c *connection) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.watched, c)
}

// run returns once there is nothing to watch.
func (t *tokenWatch) run(ctx context.Context) {
	for range time.Tick(identifyInterval) {
		t.mu.Lock()
		all := slices.AppendSeq(make([]*connection, 0, len(t.watched)), maps.Keys(t.watched))
		if len(all) == 0 {
			t.watched = nil
		}
		t.mu.Unlock()
		if len(all) == 0 {
			return
		}
		t.check(ctx, all)
	}
}

func (t *tokenWatch) check(ctx context.Context, all []*connection) {
	ctx, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	var checks sync.WaitGroup
	defer checks.Wait()
	for some := range slices.Chunk(all, checksEach) {
		checks.Go(func() {
			for _, c := range some {
				// An outage need not end a connection that is sending nothing.
				if err := c.gate.Verify(ctx, c.request); isUnauthenticated(err) {
					t.remove(c)
					go c.endInTurn(err)
				}
			}
		})
	}
}
