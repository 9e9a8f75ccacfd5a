package gqlhttp

import (
	"context"
	"net/http"
	"strconv"

	"github.com/99designs/gqlgen/graphql"
)

// result is the answer to one operation. Its status and header apply only when it is sent alone.
type result struct {
	response *graphql.Response
	// status is zero when the response and its media type decide it.
	status int
	header header
}

type header struct{ name, value string }

// responder writes the answer to one request. It ignores write errors: they mean that nobody is left to tell.
type responder struct {
	ctx context.Context
	w   http.ResponseWriter
	// graphQLMedia is set for application/graphql-response+json, whose clients read errors at any status.
	graphQLMedia bool
}

func newResponder(w http.ResponseWriter, r *http.Request) responder {
	return responder{ctx: r.Context(), w: w, graphQLMedia: prefersGraphQLResponse(r.Header["Accept"])}
}

func (r responder) send(res result) {
	// One buffer and one write take fewer system calls than writing the pieces.
	body := getBuffer()
	defer putBuffer(body)
	res = encodeResult(r.ctx, body, res)

	if res.header.name != "" {
		r.w.Header().Set(res.header.name, res.header.value)
	}
	r.w.Header().Set("Content-Length", strconv.Itoa(body.Len()))
	r.writeHeader(r.status(res))
	_, _ = body.WriteTo(r.w)
}

// sendBatch asks for n results in order, and writes each before the next so that only one is ever in memory.
func (r responder) sendBatch(n int, resultAt func(i int) result) {
	body := getBuffer()
	defer putBuffer(body)

	r.writeHeader(http.StatusOK)
	body.WriteByte('[')
	for i := range n {
		encodeResult(r.ctx, body, resultAt(i))
		if i < n-1 {
			body.WriteByte(',')
		} else {
			body.WriteByte(']')
		}
		_, _ = body.WriteTo(r.w)
	}
}

func (r responder) status(res result) int {
	switch {
	case res.status != 0:
		return res.status
	case r.graphQLMedia && len(res.response.Data) == 0:
		return http.StatusBadRequest
	default:
		return http.StatusOK
	}
}

func (r responder) writeHeader(status int) {
	contentType := mediaJSON + "; charset=utf-8"
	if r.graphQLMedia {
		contentType = mediaGraphQL + "; charset=utf-8"
	}
	h := r.w.Header()
	h.Set("Content-Type", contentType)
	h.Set("Cache-Control", "private, no-store")
	h.Set("X-Content-Type-Options", "nosniff")
	r.w.WriteHeader(status)
}
