package querylimit

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
)

// MaxSubscriptionBytes bounds the queries and variables of one caller's open subscriptions on a node, together.
// A request is soon over, but a subscription keeps them in memory for as long as the caller likes.
const MaxSubscriptionBytes = 1 << 20

// subscriber is an account, or the address of someone who is signed out.
type subscriber struct {
	id      int64
	address string
}

// holdSubscription counts the operation against its caller until ctx ends.
func (l *limiter) holdSubscription(ctx context.Context, op *graphql.OperationContext) *gqlerror.Error {
	op.Extensions = nil // of any size, and no longer needed
	viewer := access.ViewerOf(ctx)
	caller := subscriber{id: viewer.ID}
	if viewer.ID == 0 {
		caller.address = viewer.Address
	}
	release, ok := l.subscriptions.Hold(caller, int64(len(op.RawQuery))+int64(valueBytes(op.Variables)))
	if !ok {
		reason := fault.RateLimited(0, "the queries and variables of your open subscriptions would be over %d MB; "+
			"complete one first", MaxSubscriptionBytes>>20)
		return &gqlerror.Error{Err: reason, Message: reason.Error(), Extensions: map[string]any{"code": string(fault.CodeRateLimited)}}
	}
	context.AfterFunc(ctx, release)
	return nil
}
