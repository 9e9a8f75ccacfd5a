package gqlhttp

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/internal/fault"
)

const codePersistedQueryNotFound = "PERSISTED_QUERY_NOT_FOUND"

// execute runs one operation to its end.
func (h *handler) execute(ctx context.Context, r *http.Request, params *graphql.RawParams) (res result) {
	// gqlgen recovers inside fields only, and the rest of a batch still deserves its answers.
	defer func() {
		if p := recover(); p != nil {
			res = failure(ctx, fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
		}
	}()
	if ctx.Err() != nil {
		return unanswered(ctx)
	}

	ctx = graphql.StartOperationTrace(ctx)
	params.Headers = r.Header
	op, errs := h.exec.CreateOperationContext(ctx, params)
	if len(errs) > 0 {
		return h.reject(graphql.WithOperationContext(ctx, op), errs)
	}
	switch kind := op.Operation.Operation; {
	case kind == ast.Mutation && r.Method == http.MethodGet:
		return wrongMethod(http.MethodPost, "send mutations with POST").result()
	case kind == ast.Subscription:
		return badRequest("query", "a subscription needs a stream; a plain HTTP request cannot carry it").result()
	}

	IgnoreDefer(op)
	next, ctx := h.exec.DispatchOperation(ctx, op)
	response := next(ctx)
	if response == nil {
		return unanswered(ctx)
	}
	return result{response: response}
}

// reject answers an operation that could not start.
func (h *handler) reject(ctx context.Context, errs gqlerror.List) result {
	var res result
	// The persisted query extension gives most of its errors no code, and a presenter would mask them as internal.
	for _, err := range errs {
		switch code := err.Extensions["code"]; {
		case code == codePersistedQueryNotFound:
			// A miss is a step of the protocol, and some clients send the query only after a 200.
			res.status = http.StatusOK
		case code == nil && err.Err == nil:
			reason := &fault.Error{Code: fault.CodeBadInput, Field: "extensions", Message: err.Message}
			err.Err, err.Extensions = reason, Extensions(reason)
		}
	}
	res.response = h.exec.DispatchError(ctx, errs)
	return res
}

// unanswered is the result of an operation whose context ended first.
func unanswered(ctx context.Context) result {
	return failure(ctx, fault.Unavailable(context.Cause(ctx)))
}
