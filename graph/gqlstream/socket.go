package gqlstream

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/pharos-server/pharos/graph/gqlhttp"
)

// initTimeout is how long a new socket has to send connection_init.
const initTimeout = 10 * time.Second

// socket is a connection that speaks graphql-transport-ws.
type socket struct {
	*connection
	ws *websocket.Conn
	// wire is for reads and writes. It outlasts the connection a little, for the closing handshake.
	wire context.Context

	initTimer *time.Timer
	// release is nil until the connection has been acknowledged.
	release    func()
	background sync.WaitGroup

	mu         sync.Mutex
	operations map[string]context.CancelFunc
}

func (h *Handler) serveSocket(w http.ResponseWriter, r *http.Request) {
	h.sockets.Add(1)
	defer h.sockets.Done()
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols: []string{subprotocol}, OriginPatterns: h.originPatterns,
	})
	if err != nil {
		return // Accept has answered
	}
	ws.SetReadLimit(gqlhttp.MaxRequestBytes)
	wire, hangUp := context.WithCancel(context.WithoutCancel(r.Context()))
	defer hangUp()

	s := &socket{connection: h.connect(r), ws: ws, wire: wire, operations: map[string]context.CancelFunc{}}
	context.AfterFunc(s.ctx, func() {
		time.AfterFunc(closeTimeout, hangUp)
		reason := closeReason(context.Cause(s.ctx))
		_ = ws.Close(reason.Code, reason.Reason) // it closes even if the handshake fails
	})
	if ws.Subprotocol() != subprotocol {
		s.end(errSubprotocol)
	}
	s.serve()
}

// serve reads until the socket is closed. Messages are handled in order, so a subscription has begun by the time
// that anything sent after it is answered.
func (s *socket) serve() {
	s.initTimer = time.AfterFunc(initTimeout, func() { s.end(errInitTimeout) })
	defer s.initTimer.Stop()
	for {
		_, data, err := s.ws.Read(s.wire)
		if err != nil {
			break
		}
		if s.ctx.Err() == nil {
			if err := s.handle(data); err != nil {
				s.end(err)
			}
		}
	}
	s.end(nil)
	if s.background.Wait(); s.release != nil {
		s.release()
	}
}

func (s *socket) handle(data []byte) error {
	var received message[json.RawMessage]
	if !decode(data, &received) {
		return errMalformed
	}
	switch received.Type {
	case "connection_init":
		return s.initialise(received.Payload)
	case "ping":
		return s.send(message[any]{Type: "pong"})
	case "pong":
		return nil
	case "subscribe":
		return s.subscribe(received.ID, received.Payload)
	case "complete":
		s.forget(received.ID)
		return nil
	default:
		return errMalformed
	}
}

func (s *socket) initialise(payload []byte) error {
	if s.release != nil {
		return errSecondInit
	}
	s.initTimer.Stop()
	var given credentials
	if len(payload) > 0 && !decode(payload, &given) {
		return errMalformed
	}
	given.override(s.request.Header)

	ctx, err := s.admit()
	if err != nil {
		return err
	}
	if s.release, err = s.gate.Open(ctx); err != nil {
		return err
	}
	s.tokens.add(s.connection)
	s.every(heartbeatInterval, s.ping)
	return s.send(message[any]{Type: "connection_ack"})
}

// ping fails only for want of a pong. A ping that cannot get past a long write is left to that write's time-out.
func (s *socket) ping() error {
	ctx, cancel := context.WithTimeout(s.wire, writeTimeout)
	defer cancel()
	if s.ws.Ping(ctx) != nil && ctx.Err() != nil {
		return errUnresponsive
	}
	return nil
}

// send writes a message in its turn.
func (s *socket) send(m message[any]) error {
	return s.inTurn(s.ctx, func() error { return s.write(m) })
}

// write is for whoever has the turn.
func (s *socket) write(m message[any]) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(s.wire, writeTimeout)
	defer cancel()
	if err = s.ws.Write(ctx, websocket.MessageText, data); err != nil {
		s.end(errUnresponsive)
	}
	return err
}
