package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/graph/gqlstream"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/demo"
	"github.com/pharos-server/pharos/internal/live"
	"github.com/pharos-server/pharos/internal/platform/drain"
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
	registry  *prometheus.Registry
	metrics   serverMetrics
	// shedFiles bounds the requests for images, pages and downloads.
	shedFiles func(http.Handler) http.Handler
	draining  atomic.Bool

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
	s.app, s.registry = a, a.newRegistry()
	s.metrics = newServerMetrics(s.registry)
	if s.addresses, err = newAddresses(s.settings.TrustedProxies); err != nil {
		return nil, err
	}
	if s.limiter = ratelimit.New(a.redis, "requests", s.settings.RateLimit, time.Second); s.settings.RateLimit > 0 {
		a.Accounts.Throttle(a.redis)
		a.Moderation.IsThrottled, a.Mailer.IsThrottled = true, true
	}
	s.hub = live.NewHub(a.Log, a.Door, a.redis)

	if s.public, err = drain.Listen(ctx, s.settings.Listen); err != nil {
		return nil, fmt.Errorf("%w; give --listen or PHAROS_LISTEN a free host:port, such as 127.0.0.1:8081", err)
	}
	a.linkTo(s.public.Addr())
	if s.handler, err = s.routes(page); err == nil {
		s.private, err = listenForMonitor(ctx, s.settings.Monitor)
	}
	if err != nil {
		return nil, errors.Join(err, s.public.Close())
	}
	return s, nil
}

// URL is where the server answers.
func (s *Server) URL() string { return "http://" + s.public.Addr().String() }

// Serve runs until ctx ends. It then drains, closes the streams, and lets the requests that are under way finish.
func (s *Server) Serve(ctx context.Context) error {
	parts, ctx := errgroup.WithContext(ctx)
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer s.streams.Wait()
	parts.Go(func() error {
		<-ctx.Done()
		s.drain()
		stop()
		s.streams.Shutdown()
		return nil
	})
	parts.Go(func() error { return serveHTTP(serving, s.public, s.handler, s.settings.DrainTime()) })
	parts.Go(func() error { s.hub.Run(serving); return nil })
	if s.private != nil {
		parts.Go(func() error { return serveHTTP(serving, s.private, monitorRoutes(s.registry, s.ready), 0) })
	}
	if s.settings.Worker {
		parts.Go(func() error { s.app.Work(ctx); return nil })
	}
	return parts.Wait()
}

// drain goes on serving, while a balancer notices that the node is not ready and lets go of its connections.
func (s *Server) drain() {
	s.draining.Store(true)
	if wait := s.settings.DrainTime(); wait > 0 {
		slog.Info("draining", "seconds", wait.Seconds())
		time.Sleep(wait)
	}
}

func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, linger time.Duration) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    gqlhttp.MaxRequestBytes + 64<<10, // a GET carries its query in the request line
		ErrorLog:          slog.NewLogLogger(slog.Default().Handler(), slog.LevelWarn),
	}
	return drain.Serve(ctx, server, listener, linger, requestTimeout)
}
