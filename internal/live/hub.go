// Package live tells subscribers of new and changed tweets. It has no queues: the change log is the stream of events,
// and a subscriber holds only its place in it. One that is slow falls behind, at no cost to anyone else.
//
// Each kind of subscriber has two steps. Wait finds something that looks like an event, and Next, which is called
// after the barrier and just before sending, takes it through the door again.
package live

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	// pollInterval bounds how late a node hears of a commit that no nudge tells it of.
	pollInterval = 250 * time.Millisecond
	// lookTimeout bounds one look through the door.
	lookTimeout = 30 * time.Second
)

// Hub keeps a node's log up to date while it has open streams, and starts their subscriptions.
type Hub struct {
	log    *changelog.Log
	door   *access.Door
	nudges nudges

	streams atomic.Int64
	joined  chan struct{}

	additions *lobby[*Additions]
	changes   *lobby[*Changes]
	interests *lobby[*interest]
}

// NewHub makes a hub, which does nothing until it is run. The Redis client may be nil.
func NewHub(log *changelog.Log, door *access.Door, client redis.UniversalClient) *Hub {
	h := &Hub{log: log, door: door, nudges: newNudges(client), joined: make(chan struct{}, 1)}
	h.additions = newLobby(log, additionSpacing, hasPosts, h.siftAdditions)
	h.changes = newLobby(log, changeSpacing, hasRevisions, h.siftChanges)
	h.interests = newLobby(log, topicSpacing, hasCommits, h.siftInterests)
	return h
}

// Run works until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var loops sync.WaitGroup
	defer loops.Wait()
	loops.Go(func() { h.nudges.send(ctx, h.log.Commits()) })
	loops.Go(func() { h.additions.run(ctx) })
	loops.Go(func() { h.changes.run(ctx) })
	loops.Go(func() { h.interests.run(ctx) })
	for {
		select {
		case <-ctx.Done():
			return
		case <-h.joined:
			h.followOtherNodes(ctx)
		}
	}
}

// Join has the node keep reading the log until leave is called.
func (h *Hub) Join() (leave func()) {
	h.streams.Add(1)
	select {
	case h.joined <- struct{}{}:
	default:
	}
	return func() { h.streams.Add(-1) }
}

// followOtherNodes returns when the last stream has left.
func (h *Hub) followOtherNodes(ctx context.Context) {
	nudged, stop := h.nudges.receive(ctx)
	defer stop()
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for h.streams.Load() > 0 {
		select {
		case <-ctx.Done():
			return
		case <-poll.C:
		case nudge := <-nudged:
			if !h.nudges.isNews(nudge) {
				continue
			}
		}
		for len(nudged) > 0 { // the read below covers these too
			<-nudged
		}
		if err := h.log.Sync(ctx); err != nil {
			slog.DebugContext(ctx, "reading the change log for subscribers", "error", err)
		}
	}
}

// await waits for a channel, unless ctx ends first.
func await[T any](ctx context.Context, ready <-chan T) error {
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
