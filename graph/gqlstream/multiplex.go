package gqlstream

import (
	"context"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/fault"
)

// maxIDBytes bounds an operation's id, which is kept for as long as it runs.
const maxIDBytes = 128

var errTooManyOperations = fault.RateLimited(0,
	"a socket carries at most %d operations at once; complete one first", MaxOperations)

// subscribe starts an operation of any kind. It gives an error only if that should close the socket.
func (s *socket) subscribe(id string, payload []byte) error {
	params := gqlhttp.DecodeOperation(payload)
	switch {
	case s.release == nil:
		return errNotInitialised
	case id == "" || len(id) > maxIDBytes || params == nil:
		return errMalformed
	}
	ctx, err := s.admit()
	if err == nil {
		ctx, err = s.register(ctx, id)
	}
	if err != nil {
		return s.conclude(id, err)
	}
	op, err := s.start(ctx, params)
	if err != nil {
		s.forget(id)
		return s.conclude(id, err)
	}

	s.background.Go(func() {
		err := s.run(op, func(res result) error { return s.write(message[any]{Type: "next", ID: id, Payload: res}) })
		if !s.retire(ctx, id) {
			return
		}
		if err := s.conclude(id, err); err != nil {
			s.end(err)
		}
	})
	return nil
}

// conclude tells the client how an operation ended, or else gives the error that should close the socket.
func (s *socket) conclude(id string, err error) error {
	switch {
	case err == nil:
		return s.send(message[any]{Type: "complete", ID: id})
	case isUnauthenticated(err), isProtocolError(err):
		return err
	default:
		return s.send(message[any]{Type: "error", ID: id, Payload: s.present(err)})
	}
}

// register takes an id, and gives a context that ends when the id is forgotten.
func (s *socket) register(ctx context.Context, id string) (context.Context, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.operations[id] != nil:
		return nil, errDuplicateID
	case len(s.operations) >= MaxOperations:
		return nil, errTooManyOperations
	}
	ctx, s.operations[id] = context.WithCancel(ctx)
	return ctx, nil
}

// forget stops the operation with this id, if there is one.
func (s *socket) forget(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forgetLocked(id)
}

// retire forgets an operation that has ended, and reports whether its client still wants to hear of it. If not, the
// id may be another's by now.
func (s *socket) retire(ctx context.Context, id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if ctx.Err() != nil {
		return false
	}
	s.forgetLocked(id)
	return true
}

func (s *socket) forgetLocked(id string) {
	if cancel := s.operations[id]; cancel != nil {
		cancel()
		delete(s.operations, id)
	}
}
