// Package gqlhttp serves GraphQL over HTTP: GET and POST as the specification of that name describes them,
// batches of operations in a JSON array, and files in a GraphQL multipart request.
package gqlhttp

import (
	"context"
	"net/http"

	"github.com/99designs/gqlgen/graphql"

	"github.com/pharos-server/pharos/internal/platform/imaging"
)

// Limits on one request.
const (
	// MaxRequestBytes bounds the body of a POST without its files, and the query string of a GET.
	MaxRequestBytes = 1 << 20
	// MaxBatch is the most operations in one batch.
	MaxBatch = 20
	// MaxFiles is the most files in one request.
	MaxFiles = 9
	// MaxFileBytes bounds each of them.
	MaxFileBytes = imaging.MaxBytes
)

// Admit authenticates and rate-limits a request, and returns the context that its operations run in. It is called
// once for each request, before any GraphQL is parsed; a malformed request counts as one operation. It refuses with
// a *fault.Error. Any other error is logged and reported as internal.
//
// A multipart request is admitted before its files are read, and again, with no operations to count, once they are
// in. Its context must hold an access.Viewer, since only someone who is signed in may send files.
type Admit func(r *http.Request, operations int) (context.Context, error)

// New returns a handler that runs on exec the operations that admit lets in.
func New(exec graphql.GraphExecutor, admit Admit) http.Handler {
	return &handler{exec: exec, admit: admit, uploads: newUploadRoom()}
}

type handler struct {
	exec    graphql.GraphExecutor
	admit   Admit
	uploads uploadRoom
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if boundary, isForm := formBoundary(r.Header.Get("Content-Type")); isForm && r.Method == http.MethodPost {
		h.serveUpload(w, r, boundary)
		return
	}
	out := newResponder(w, r)
	req, malformed := readRequest(w, r)

	ctx, err := h.admit(r, max(len(req.operations), 1))
	switch {
	case err != nil:
		out.send(failure(r.Context(), err))
	case malformed != nil:
		out.send(malformed.result())
	default:
		h.run(ctx, out, r, req)
	}
}

// run answers a request that has been admitted.
func (h *handler) run(ctx context.Context, out responder, r *http.Request, req request) {
	if req.batched {
		out.sendBatch(len(req.operations), func(i int) result { return h.execute(ctx, r, &req.operations[i]) })
	} else {
		out.send(h.execute(ctx, r, &req.operations[0]))
	}
}
