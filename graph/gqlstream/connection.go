package gqlstream

import (
	"context"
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

// every repeats work until the connection ends, which an error from work makes it do.
func (c *connection) every(interval time.Duration, work func() error) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-ticker.C:
		}
		if err := work(); err != nil {
			c.end(err)
		}
	}
}

// watchToken ends the connection when its token ends. It takes its turn, so that a logout still gets its answer.
func (c *connection) watchToken() {
	c.every(identifyInterval, func() error {
		return c.inTurn(c.ctx, func() error {
			ctx, cancel := context.WithTimeout(c.ctx, answerTimeout)
			defer cancel()
			if err := c.gate.Verify(ctx, c.request); isUnauthenticated(err) {
				return err
			}
			return nil // an outage need not end a connection that is sending nothing
		})
	})
}

func isUnauthenticated(err error) bool {
	reason := fault.As(err)
	return reason != nil && reason.Code == fault.CodeUnauthenticated
}
