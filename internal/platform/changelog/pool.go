package changelog

import (
	"context"
	"sync"

	"github.com/pharos-server/pharos/internal/fault"
)

// maxPooled is the number of items after which a pooled write takes no more.
const maxPooled = 2000

// Pool makes one write of many small changes of one kind, so that those that arrive together share their statements
// as well as their commit. They share their outcome too: check each before it is added.
type Pool[T any] struct {
	log   *Log
	apply func(context.Context, *Tx, []T) error

	mu   sync.Mutex
	open *pooled[T]
}

type pooled[T any] struct {
	items []T
	err   error
	done  chan struct{}
}

// NewPool makes a pool whose items are written by apply, in the order of their arrival.
func NewPool[T any](log *Log, apply func(context.Context, *Tx, []T) error) *Pool[T] {
	return &Pool[T]{log: log, apply: apply}
}

// Write returns once the items are committed.
func (p *Pool[T]) Write(ctx context.Context, items ...T) error {
	p.mu.Lock()
	if p.open == nil || len(p.open.items) >= maxPooled {
		p.open = &pooled[T]{done: make(chan struct{})}
		go p.commit(context.WithoutCancel(ctx), p.open)
	}
	joined := p.open
	joined.items = append(joined.items, items...)
	p.mu.Unlock()

	select {
	case <-joined.done:
		return joined.err
	case <-ctx.Done():
		return fault.Unavailable(ctx.Err())
	}
}

// commit leaves the batch open until its turn comes, so that nobody waits for others to arrive.
func (p *Pool[T]) commit(ctx context.Context, batch *pooled[T]) {
	batch.err = p.log.Write(ctx, func(ctx context.Context, tx *Tx) error {
		p.seal(batch)
		return p.apply(ctx, tx, batch.items)
	})
	p.seal(batch) // in case its turn never came
	close(batch.done)
}

func (p *Pool[T]) seal(batch *pooled[T]) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.open == batch {
		p.open = nil
	}
}
