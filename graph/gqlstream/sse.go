package gqlstream

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/fault"
)

// eventStream is the response to one operation, as server-sent events.
type eventStream struct {
	*connection
	w http.ResponseWriter
	// left gives an error once the client has gone, or a write to it has failed.
	left func() error
}

func (h *Handler) serveEvents(w http.ResponseWriter, r *http.Request, params *graphql.RawParams) {
	s := eventStream{connection: h.connect(r), w: w, left: r.Context().Err}
	defer s.end(nil)
	ctx, err := s.admit()
	if err != nil {
		s.refuse(err)
		return
	}
	release, err := h.gate.Open(ctx)
	if err != nil {
		s.refuse(err)
		return
	}
	defer release()

	op, err := s.start(ctx, params)
	if err == nil && op.kind == ast.Mutation && r.Method == http.MethodGet {
		w.Header().Set("Allow", http.MethodPost)
		s.writeHeader(http.StatusMethodNotAllowed)
		s.finish(fault.BadInput("method", "send mutations with POST"))
		return
	}
	// The header goes out after the start, so a client that has it will miss no later event.
	if s.writeHeader(http.StatusOK); err == nil {
		err = s.stream(op)
	}
	s.finish(err)
}

// refuse answers as gqlhttp does a request that is not admitted.
func (s eventStream) refuse(reason error) {
	gqlhttp.New(s.exec, func(*http.Request, int) (context.Context, error) { return nil, reason }).
		ServeHTTP(s.w, s.request)
}

func (s eventStream) writeHeader(status int) {
	header := s.w.Header()
	header.Set("Content-Type", mediaEventStream+"; charset=utf-8")
	header.Set("Cache-Control", "private, no-store, no-transform")
	header.Set("X-Accel-Buffering", "no")
	header.Set("X-Content-Type-Options", "nosniff")
	s.w.WriteHeader(status)
}

// stream runs the operation, and gives the reason that it ended. Nothing else is writing once it returns.
func (s eventStream) stream(op *operation) error {
	heartbeat := func() error { return s.inTurn(s.ctx, func() error { return s.write(":\n\n") }) }
	if err := heartbeat(); err != nil {
		return err
	}
	s.tokens.add(s.connection)
	s.every(heartbeatInterval, heartbeat)
	defer func() { s.turn <- struct{}{} }() // for good

	err := s.run(op, s.next)
	if s.end(err); err == nil {
		return nil
	}
	return context.Cause(s.ctx)
}

// finish sends the error, if any, and the end of the stream. A shutdown sends neither, so that clients reconnect.
func (s eventStream) finish(err error) {
	if err != nil && (s.running.Err() != nil || s.left() != nil) {
		return
	}
	if err == nil || s.next(result{Errors: s.present(err)}) == nil {
		_ = s.write("event: complete\ndata:\n\n") // if this fails, nobody is left to tell
	}
}

func (s eventStream) next(res result) error {
	data, err := json.Marshal(res)
	if err != nil {
		return err
	}
	return s.write("event: next\ndata: %s\n\n", data)
}

// write sends at once, under a deadline of its own in place of the server's one for the whole response.
func (s eventStream) write(format string, args ...any) error {
	control := http.NewResponseController(s.w)
	if err := control.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	defer context.AfterFunc(s.running, func() { _ = control.SetWriteDeadline(time.Now().Add(closeTimeout)) })()
	if _, err := fmt.Fprintf(s.w, format, args...); err != nil {
		return err
	}
	return control.Flush()
}
