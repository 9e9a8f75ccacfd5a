package gqlstream

import (
	"context"
	"math"
	"net/http"
	"time"

	"github.com/pharos-server/pharos/internal/fault"
)

// connection is what a socket and an event stream have in common.
type connection struct {
	*Handler
	// ctx lasts as long as the connection, and its cause says why that ended.
	ctx context.Context
	end context.CancelCauseFunc
	// request has the caller's credentials.
	request *http.Request
	// turn is held from the checking of an event to the end of its writing, so none waits between the two.
	turn chan struct{}
}

// connect starts a connection, which the caller must end.
func (h *Handler) connect(r *http.Request) *connection {
	ctx, end := context.WithCancelCause(r.Context())
	detach := context.AfterFunc(h.running, func() { end(errShutdown) })
	context.AfterFunc(ctx, func() { detach() })
	return &connection{Handler: h, ctx: ctx, end: end, request: r.Clone(ctx), turn: make(chan struct{}, 1)}
}

// admit lets in one operation, and gives the context for it.
func (c *connection) admit() (context.Context, error) { return c.gate.Admit(c.request, 1) }

// inTurn runs work while nothing else is being sent.
func (c *connection) inTurn(ctx context.Context, work func() error) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// every has work repeated until the connection ends, which an error from work makes it do. It keeps no goroutine
// between times, and those of all connections fall on the same ticks, so an idle node wakes seldom.
func (c *connection) every(interval time.Duration, work func() error) {
	const tick = 50 * time.Millisecond
	untilNext := func() time.Duration { return interval - time.Duration(time.Now().UnixNano())%tick }
	var timer *time.Timer
	timer = time.AfterFunc(math.MaxInt64, func() {
		if c.ctx.Err() != nil {
			return
		}
		if err := work(); err != nil {
			c.end(err)
		} else if c.ctx.Err() == nil {
			timer.Reset(untilNext())
		}
	})
	timer.Reset(untilNext()) // only now that it is set
	context.AfterFunc(c.ctx, func() { timer.Stop() })
}

// endInTurn lets what is being sent go first, so that a logout still gets its answer.
func (c *connection) endInTurn(cause error) {
	_ = c.inTurn(c.ctx, func() error { c.end(cause); return nil }) // or else it has ended already
}

func isUnauthenticated(err error) bool {
	reason := fault.As(err)
	return reason != nil && reason.Code == fault.CodeUnauthenticated
}
