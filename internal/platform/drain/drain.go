// Package drain stops an HTTP server without losing a request that a proxy has already sent.
//
// http.Server.Shutdown alone loses three kinds: one on its way down an idle connection, one on a connection that has
// been accepted but not read yet, and one on a connection that the kernel holds for accepting. A proxy cannot tell
// those from a request that has run, and so must not send a POST again. A refused connection it can safely retry.
package drain

import (
	"context"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

const pollInterval = 10 * time.Millisecond

// Listen binds an address for Serve.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	var config net.ListenConfig
	config.SetMultipathTCP(false) // such a socket takes no filter
	return config.Listen(ctx, "tcp", address)
}

// Serve runs the server until ctx ends. It then refuses new connections, and leaves the open ones for up to linger, so
// that their peers close them first. Requests that are still under way after that have timeout to finish.
func Serve(ctx context.Context, server *http.Server, listener net.Listener, linger, timeout time.Duration) error {
	var open atomic.Int64
	server.ConnState = func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			open.Add(1)
		case http.StateClosed, http.StateHijacked:
			open.Add(-1)
		default:
		}
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(listener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}

	if linger > 0 {
		seal(listener, linger)
		_ = listener.Close()
		<-ended //nolint:errcheck // it says that the listener is closed, and so that all that was accepted is counted
		await(linger, func() bool { return open.Load() == 0 })
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	return server.Shutdown(ctx)
}

func await(limit time.Duration, done func() bool) {
	for deadline := time.Now().Add(limit); !done() && time.Now().Before(deadline); {
		time.Sleep(pollInterval)
	}
}
