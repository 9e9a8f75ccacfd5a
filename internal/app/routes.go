package app

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/pprof"
	"net/url"
	"strings"
	"time"

	"github.com/felixge/httpsnoop"
	"github.com/rs/cors"

	"github.com/pharos-server/pharos/graph"
	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/graph/gqlstream"
	"github.com/pharos-server/pharos/internal/playground"
)

// requestTimeout is the longest that a GraphQL request runs.
const requestTimeout = 30 * time.Second

func (s *Server) routes(page playground.Options) (http.Handler, error) {
	a := s.app
	resolver := &graph.Resolver{
		Door: a.Door, Accounts: a.Accounts, Groups: a.Groups, Tweets: a.Tweets, Timeline: a.Timeline,
		Follows: a.Follows, Engagements: a.Engagements, Feeds: a.Feeds, Threads: a.Threads, Images: a.Images,
		Storybooks: a.Storybooks, Bowls: a.Bowls, Cards: a.Cards, Questionnaires: a.Questionnaires, Matcher: a.Matcher,
		Search: a.Search, Trends: a.Trends, Notifications: a.Notifications, Post: a.Post,
		Moderation: a.Moderation, Eraser: a.Eraser, Hub: s.hub, IsDemo: s.demo,
	}
	exec := graph.NewExecutor(resolver)
	s.streams = gqlstream.New(exec, newStreamGate(s), s.settings.CORSOrigins, withDeadline(gqlhttp.New(exec, s.admit)))

	mux := http.NewServeMux()
	mux.Handle("/graphql", allowOrigins(s.settings.CORSOrigins, s.streams))
	mux.Handle("GET /image/", s.limitByAddress("image", MaxImagesAMinute, a.Images))
	mux.Handle("/download", allowOrigins(s.settings.CORSOrigins, s.newDownloads()))
	s.routeEmail(mux)
	mux.Handle("GET /playground", playground.New(page))
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	mux.HandleFunc("GET /readyz", s.ready)
	err := s.routeWeb(mux)
	if s.demo {
		return logRequests(loopbackOnly(mux)), err
	}
	return logRequests(mux), err
}

// ready needs the database. It does not need Redis, without which every answer is the same.
func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	if err := s.app.Log.Sync(r.Context()); err != nil {
		slog.WarnContext(r.Context(), "not ready", "error", err)
		http.Error(w, "the database cannot be reached", http.StatusServiceUnavailable)
		return
	}
	_, _ = io.WriteString(w, "ready\n")
}

// withDeadline leaves out uploads, whose deadline gqlhttp starts once their files have arrived.
func withDeadline(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isUpload(r) {
			next.ServeHTTP(w, r)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func isUpload(r *http.Request) bool {
	media, _, _ := strings.Cut(r.Header.Get("Content-Type"), ";")
	return r.Method == http.MethodPost && strings.EqualFold(strings.TrimSpace(media), "multipart/form-data")
}

func allowOrigins(origins []string, next http.Handler) http.Handler {
	if len(origins) == 0 {
		return next // to the library, an empty list means every origin
	}
	return cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodPost},
		AllowedHeaders: []string{"*"},
		ExposedHeaders: []string{"Retry-After"},
		MaxAge:         int(time.Hour.Seconds()),
	}).Handler(next)
}

// loopbackOnly keeps a web page from reaching the demo, where anyone can be anyone, by pointing its own name at it.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if host := (&url.URL{Host: r.Host}).Hostname(); host != "localhost" && !net.ParseIP(host).IsLoopback() {
			http.Error(w, "the demo answers only at localhost", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// logRequests leaves out the query string, which may hold a person's text.
func logRequests(next http.Handler) http.Handler {
	if !slog.Default().Enabled(context.Background(), slog.LevelDebug) {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		served := httpsnoop.CaptureMetrics(next, w, r)
		slog.DebugContext(r.Context(), "request", "method", r.Method, "path", r.URL.Path,
			"status", served.Code, "bytes", served.Written, "seconds", served.Duration.Seconds())
	})
}

func profilingRoutes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
