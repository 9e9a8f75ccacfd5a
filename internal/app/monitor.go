package app

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/platform/drain"
)

// Monitored does work that takes no requests until ctx ends, with the metrics listener beside it if one is wanted.
func (a *App) Monitored(ctx context.Context, settings config.Monitor, work func(context.Context)) error {
	listener, err := listenForMonitor(ctx, settings)
	if err != nil {
		return err
	}
	parts, ctx := errgroup.WithContext(ctx)
	parts.Go(func() error { work(ctx); return nil })
	if listener != nil {
		parts.Go(func() error { return serveHTTP(ctx, listener, monitorRoutes(a.newRegistry(), a.ready), 0) })
	}
	return parts.Wait()
}

// listenForMonitor gives nil if no listener is wanted.
func listenForMonitor(ctx context.Context, settings config.Monitor) (net.Listener, error) {
	if settings.MetricsListen == "" {
		return nil, nil
	}
	listener, err := drain.Listen(ctx, settings.MetricsListen)
	if err != nil {
		return nil, fmt.Errorf("PHAROS_METRICS_LISTEN: %w", err)
	}
	slog.InfoContext(ctx, "serving metrics", "address", listener.Addr().String())
	return listener, nil
}

// monitorRoutes leaves out pprof's cmdline, since a flag may hold a secret.
func monitorRoutes(metrics prometheus.Gatherer, ready http.HandlerFunc) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(metrics, promhttp.HandlerOpts{MaxRequestsInFlight: 4}))
	mux.HandleFunc("GET /healthz", alive)
	mux.HandleFunc("GET /readyz", ready)
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}

func alive(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

// ready needs the database. It does not need Redis, without which every answer is the same.
func (a *App) ready(w http.ResponseWriter, r *http.Request) {
	if err := a.Log.Sync(r.Context()); err != nil {
		slog.WarnContext(r.Context(), "not ready", "error", err)
		http.Error(w, "the database cannot be reached", http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ready\n")
}

func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	if s.draining.Load() {
		http.Error(w, "the server is stopping", http.StatusServiceUnavailable)
		return
	}
	s.app.ready(w, r)
}
