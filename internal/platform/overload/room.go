// Package overload bounds the work that a node has under way, so that too much of it is refused and not piled up.
package overload

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

// Room has a number of places, and a queue of as many again. It is safe for concurrent use.
type Room struct {
	size          int64
	patience      time.Duration
	places        *semaphore.Weighted
	taken, queued atomic.Int64
}

// NewRoom makes a room for which nobody waits longer than patience.
func NewRoom(size int64, patience time.Duration) *Room {
	return &Room{size: size, patience: patience, places: semaphore.NewWeighted(size)}
}

// Enter takes n places, in order of arrival. If it succeeds, Leave must follow.
func (r *Room) Enter(ctx context.Context, n int64) bool {
	if !r.places.TryAcquire(n) && !r.queue(ctx, n) {
		return false
	}
	r.taken.Add(n)
	return true
}

func (r *Room) queue(ctx context.Context, n int64) bool {
	if r.queued.Add(n) > r.size {
		r.queued.Add(-n)
		return false
	}
	defer r.queued.Add(-n)
	ctx, cancel := context.WithTimeout(ctx, r.patience)
	defer cancel()
	return r.places.Acquire(ctx, n) == nil
}

// Leave gives back n places.
func (r *Room) Leave(n int64) {
	r.taken.Add(-n)
	r.places.Release(n)
}

// Crowded reports whether half the places are taken.
func (r *Room) Crowded() bool { return 2*r.taken.Load() >= r.size }
