// Package gqlstream serves GraphQL over WebSocket (graphql-transport-ws) and server-sent events (the distinct
// connections mode of graphql-sse).
//
// gqlgen's transports take events from a channel, where one that has been checked can wait any time for a slow
// reader. Here an event is made only once its connection is free to write it.
package gqlstream

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
)

// MaxOperations is the most operations that are under way on one socket.
const MaxOperations = 50

const (
	// answerTimeout bounds the making of one answer or event.
	answerTimeout = 30 * time.Second
	// writeTimeout is how long a client has to take one message, or to answer a ping.
	writeTimeout = 30 * time.Second
	// closeTimeout is how long a connection that is ending waits for its client.
	closeTimeout = time.Second
	// heartbeatInterval keeps proxies from closing a quiet connection.
	heartbeatInterval = 12 * time.Second
	// identifyInterval bounds how long an idle connection outlives its token.
	identifyInterval = time.Second
)

var errShutdown = errors.New("the server is shutting down")

// Gate decides who may use a stream. Its methods refuse with a *fault.Error.
type Gate interface {
	// Admit is gqlhttp.Admit. It is called for each operation, and as a socket is initialised.
	Admit(r *http.Request, operations int) (context.Context, error)
	// Open counts a connection against the caller whom Admit put in ctx, until release is called.
	Open(ctx context.Context) (release func(), err error)
	// Sync is the barrier, which is passed before each answer or event is made.
	Sync(ctx context.Context) error
	// Verify checks that the request's credentials still hold. It is called often, so it must be cheap.
	Verify(ctx context.Context, r *http.Request) error
}

// Handler serves the requests that ask for a stream, and passes on the others.
type Handler struct {
	exec           graphql.GraphExecutor
	gate           Gate
	plain          http.Handler
	originPatterns []string

	running  context.Context
	shutdown context.CancelFunc
	sockets  sync.WaitGroup
	tokens   tokenWatch
}

// New puts streams in front of plain. Pages may open a socket from the server's own origin and from these others.
func New(exec graphql.GraphExecutor, gate Gate, origins []string, plain http.Handler) *Handler {
	h := &Handler{exec: exec, gate: gate, plain: plain}
	for _, origin := range origins {
		// To the library, the brackets of an IPv6 address would be a character class.
		h.originPatterns = append(h.originPatterns, strings.ReplaceAll(origin, "[", `\[`))
	}
	h.running, h.shutdown = context.WithCancel(context.Background())
	return h
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		h.serveSocket(w, r)
	} else if params := eventStreamRequest(r); params != nil {
		h.serveEvents(w, r, params)
	} else {
		h.plain.ServeHTTP(w, r)
	}
}

// Shutdown tells every stream, present or future, to end.
func (h *Handler) Shutdown() { h.shutdown() }

// Wait waits for the sockets, which http.Server.Shutdown does not. Call it after that has returned.
func (h *Handler) Wait() { h.sockets.Wait() }
