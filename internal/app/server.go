package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/graph/gqlstream"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/demo"
	"github.com/pharos-server/pharos/internal/live"
	"github.com/pharos-server/pharos/internal/platform/ratelimit"
	"github.com/pharos-server/pharos/internal/playground"
)

// Server is an App on the network.
type Server struct {
	app       *App
	settings  config.Server
	demo      bool
	addresses addresses
	limiter   *ratelimit.Limiter
	hub       *live.Hub
	streams   *gqlstream.Handler

	public, private net.Listener
	handler         http.Handler
}

// Listen binds the server's addresses.
func (a *App) Listen(ctx context.Context, settings config.Server) (*Server, error) {
	return a.listen(ctx, &Server{settings: settings}, playground.Options{Examples: playground.Examples})
}

// ListenAsDemo fills an empty App with the sample community, and binds a server that also takes the caller from an
// x-user-id header. It refuses any address but loopback.
func (a *App) ListenAsDemo(ctx context.Context, settings config.Server) (*Server, error) {
	if address, err := net.ResolveTCPAddr("tcp", settings.Listen); err != nil || !address.IP.IsLoopback() {
		return nil, fmt.Errorf("the demo lets anyone be anyone, so it listens on loopback only, not on %q", settings.Listen)
	}
	if err := demo.Load(ctx, a.Importer, a.Accounts); err != nil {
		return nil, fmt.Errorf("loading the sample community: %w", err)
	}
	page := playground.Options{Examples: demo.Examples, Headers: map[string]string{"x-user-id": "1"}}
	return a.listen(ctx, &Server{settings: settings, demo: true}, page)
}

func (a *App) listen(ctx context.Context, s *Server, page playground.Options) (_ *Server, err error) {
	s.app = a
	if s.addresses, err = newAddresses(s.settings.TrustedProxies); err != nil {
		return nil, err
	}
	if s.limiter = ratelimit.New(a.redis, "requests", s.settings.RateLimit, time.Second); s.settings.RateLimit > 0 {
		a.Accounts.Throttle(a.redis)
	}
	s.hub = live.NewHub(a.Log, a.Door, a.redis)
	if s.handler, err = s.routes(page); err != nil {
		return nil, err
	}

	var listener net.ListenConfig
	if s.public, err = listener.Listen(ctx, "tcp", s.settings.Listen); err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen or PHAROS_LISTEN", err)
	}
	if s.settings.MetricsListen != "" {
		if s.private, err = listener.Listen(ctx, "tcp", s.settings.MetricsListen); err != nil {
			return nil, errors.Join(fmt.Errorf("PHAROS_METRICS_LISTEN: %w", err), s.public.Close())
		}
	}
	return s, nil
}

// URL is where the server answers.
func (s *Server) URL() string { return "http://" + s.public.Addr().String() }

// Serve runs until ctx ends, and then closes the streams and lets the requests that are under way finish.
func (s *Server) Serve(ctx context.Context) error {
	parts, ctx := errgroup.WithContext(ctx)
	context.AfterFunc(ctx, s.streams.Shutdown)
	defer s.streams.Wait()
	parts.Go(func() error { return serveHTTP(ctx, s.public, s.handler) })
	parts.Go(func() error { s.hub.Run(ctx); return nil })
	if s.private != nil {
		parts.Go(func() error { return serveHTTP(ctx, s.private, profilingRoutes()) })
	}
	if s.settings.Worker {
		parts.Go(func() error { s.app.Work(ctx); return nil })
	}
	return parts.Wait()
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    gqlhttp.MaxRequestBytes + 64<<10, // a GET carries its query in the request line
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	return server.Shutdown(ctx)
}
