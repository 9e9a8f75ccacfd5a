// Package gqlhttp serves GraphQL over HTTP: GET and POST as the specification of that name describes them, and
// batches of operations in a JSON array.
package gqlhttp

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql"
)

// Limits on one request.
const (
	// MaxRequestBytes bounds the body of a POST and the query string of a GET.
	MaxRequestBytes = 1 << 20
	// MaxBatch is the most operations in one batch.
	MaxBatch = 20
)

// Admit authenticates and rate-limits a request, and returns the context that its operations run in. It is called
// once for each request, before any GraphQL is parsed; a malformed request counts as one operation. It refuses with
// a *fault.Error. Any other error is logged and reported as internal.
type Admit func(r *http.Request, operations int) (context.Context, error)

// New returns a handler that runs on exec the operations that admit lets in.
func New(exec graphql.GraphExecutor, admit Admit) http.Handler {
	return &handler{exec: exec, admit: admit}
}

type handler struct {
	exec  graphql.GraphExecutor
	admit Admit
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	out := newResponder(w, r)
	req, malformed := readRequest(w, r)

	ctx, err := h.admit(r, max(len(req.operations), 1))
	switch {
	case err != nil:
		out.send(failure(r.Context(), err))
	case malformed != nil:
		out.send(malformed.result())
	case req.batched:
		out.sendBatch(len(req.operations), func(i int) result { return h.execute(ctx, r, &req.operations[i]) })
	default:
		out.send(h.execute(ctx, r, &req.operations[0]))
	}
}
