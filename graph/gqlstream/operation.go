package gqlstream

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/fault"
)

// result is one GraphQL response. That of an operation that never ran has no data.
type result struct {
	Errors gqlerror.List   `json:"errors,omitempty"`
	Data   json.RawMessage `json:"data,omitempty"`
}

// rejection is the errors, ready to send, of an operation that could not start.
type rejection struct{ errors gqlerror.List }

func (r rejection) Error() string { return r.errors.Error() }

// operation is a query, mutation or subscription that has been accepted.
type operation struct {
	ctx     context.Context
	kind    ast.Operation
	respond graphql.ResponseHandler
	// feed is set for a subscription.
	feed feed
}

// start checks an operation. A subscription takes its place among the events now; anything else has yet to run.
func (c *connection) start(ctx context.Context, params *graphql.RawParams) (_ *operation, err error) {
	defer recoverInto(&err)
	ctx = graphql.StartOperationTrace(ctx)
	parsed, errs := c.exec.CreateOperationContext(ctx, params)
	if len(errs) > 0 {
		for _, err := range errs {
			if err.Extensions["code"] == nil && err.Err == nil { // from persisted queries; it would pass for internal
				err.Err = fault.BadInput("extensions", "%s", err.Message)
			}
		}
		return nil, rejection{c.exec.DispatchError(graphql.WithOperationContext(ctx, parsed), errs).Errors}
	}
	gqlhttp.IgnoreDefer(parsed)

	op := &operation{kind: parsed.Operation.Operation}
	op.respond, op.ctx = c.exec.DispatchOperation(context.WithValue(ctx, feedKey{}, &op.feed), parsed)
	if op.kind == ast.Subscription && op.feed.wait == nil {
		return nil, rejection{op.respond(op.ctx).Errors}
	}
	return op, nil
}

// run sends the operation's results. It returns nil if there are no more.
func (c *connection) run(op *operation, send func(result) error) (err error) {
	defer recoverInto(&err)
	deliver := func() error { return c.deliver(op, send) }
	if op.kind != ast.Subscription {
		return c.inTurn(op.ctx, deliver)
	}
	for {
		if err := op.feed.wait(op.ctx); err != nil {
			return err
		}
		if err := c.inTurn(op.ctx, deliver); err != nil {
			return err
		}
	}
}

// deliver makes one result and sends it. Whatever had been revoked before the call is not in it.
func (c *connection) deliver(op *operation, send func(result) error) error {
	ctx, cancel := context.WithTimeout(op.ctx, answerTimeout)
	defer cancel()
	if err := c.gate.Sync(ctx); err != nil {
		return err
	}
	if err := c.gate.Verify(ctx, c.request); err != nil {
		return err
	}
	if op.kind == ast.Subscription {
		if loaded, err := op.feed.load(ctx); !loaded {
			return err
		}
	}
	response := op.respond(ctx)
	if response == nil || op.ctx.Err() != nil {
		return fault.Unavailable(ctx.Err())
	}
	return send(result{Errors: response.Errors, Data: response.Data})
}

// present turns the error that ended an operation into what its caller may read.
func (c *connection) present(err error) gqlerror.List {
	if rejected, ok := errors.AsType[rejection](err); ok {
		return rejected.errors
	}
	return c.exec.DispatchError(c.ctx, gqlerror.List{gqlerror.Wrap(err)}).Errors
}

// recoverInto is for panics outside fields, which gqlgen lets through.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
