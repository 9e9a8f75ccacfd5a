package live

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// siftTimeout bounds the time that one subscriber's cache misses can cost the others.
const siftTimeout = 100 * time.Millisecond

// lobby is where subscribers of one kind sleep once they have caught up. One goroutine sifts them after a commit, which
// costs far less than waking each to look for itself. Sifting decides nothing about access, and in doubt it wakes.
type lobby[S comparable] struct {
	log *changelog.Log
	// isNews says whether anything between two points can concern this kind of subscriber.
	isNews func(before, now *changelog.Point) bool
	// sift gives those to wake. It has the use of their fields meanwhile.
	sift func(ctx context.Context, asleep []S) []S
	// spacing lets the commits of a busy log share a sifting.
	spacing time.Duration

	mu     sync.Mutex
	asleep map[S]chan struct{}
	// late has a value if someone came in after news that they have not seen.
	late chan struct{}
}

func newLobby[S comparable](
	log *changelog.Log, spacing time.Duration, isNews func(before, now *changelog.Point) bool, sift func(context.Context, []S) []S,
) *lobby[S] {
	return &lobby[S]{
		log: log, isNews: isNews, sift: sift, spacing: spacing, asleep: map[S]chan struct{}{}, late: make(chan struct{}, 1),
	}
}

// sleep returns when something after seen may concern the subscriber, who must not be used again after an error.
func (l *lobby[S]) sleep(ctx context.Context, subscriber S, seen *changelog.Point) error {
	woken := make(chan struct{})
	l.mu.Lock()
	l.asleep[subscriber] = woken
	l.mu.Unlock()
	if l.isNews(seen, l.log.Now()) {
		select {
		case l.late <- struct{}{}:
		default:
		}
	}
	err := await(ctx, woken)
	if err != nil {
		l.wake(subscriber)
	}
	return err
}

func (l *lobby[S]) wake(subscribers ...S) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, subscriber := range subscribers {
		if woken := l.asleep[subscriber]; woken != nil {
			close(woken)
			delete(l.asleep, subscriber)
		}
	}
}

// run works until ctx ends.
func (l *lobby[S]) run(ctx context.Context) {
	for now, due := l.log.Now(), true; ; {
		if due {
			l.siftAll(ctx)
		}
		before := now
		select {
		case <-ctx.Done():
			return
		case <-l.late:
			now, due = l.log.Now(), true
		case <-before.Passed():
			now = l.log.Now()
			due = l.isNews(before, now)
		}
	}
}

func (l *lobby[S]) siftAll(ctx context.Context) {
	l.mu.Lock()
	asleep := slices.AppendSeq(make([]S, 0, len(l.asleep)), maps.Keys(l.asleep))
	l.mu.Unlock()
	if len(asleep) == 0 {
		return
	}
	sifting, cancel := context.WithTimeout(ctx, siftTimeout)
	defer cancel()
	l.wake(l.sift(sifting, asleep)...)
	_ = await(ctx, time.After(l.spacing)) // run notices the end of ctx
}
