package app

import (
	"context"
	"net/http"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/overload"
)

// MaxStreams is the most sockets and event streams that an account, or an address when signed out, has open on a node.
const MaxStreams = 50

// streamGate holds streams to the rules of requests for as long as they are open.
type streamGate struct {
	server *Server
	open   *overload.Quota[string]
}

func newStreamGate(s *Server) *streamGate {
	return &streamGate{server: s, open: overload.NewQuota[string](int64(s.unlessLimitsAreOff(MaxStreams)))}
}

func (g *streamGate) Admit(r *http.Request, operations int) (context.Context, error) {
	return g.server.admit(r, operations)
}

func (g *streamGate) Sync(ctx context.Context) error { return g.server.app.Log.Sync(ctx) }

// Verify needs no barrier to notice a sign-out on another node, because the hub reads the log while a stream is open.
func (g *streamGate) Verify(ctx context.Context, r *http.Request) error {
	_, err := g.server.identify(ctx, r)
	return err
}

func (g *streamGate) Open(ctx context.Context) (release func(), err error) {
	uncount, ok := g.open.Hold(limitKey(access.ViewerOf(ctx)), 1)
	if !ok {
		return nil, fault.RateLimited(0, "%d streams are open already; close one first", MaxStreams)
	}
	leave := g.server.hub.Join()
	return func() { leave(); uncount() }, nil
}
