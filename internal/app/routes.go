package app

import (
	"context"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/rs/cors"

	"github.com/pharos-server/pharos/graph"
	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/graph/gqlstream"
	"github.com/pharos-server/pharos/internal/email"
	"github.com/pharos-server/pharos/internal/platform/requestid"
	"github.com/pharos-server/pharos/internal/playground"
)

const (
	// requestTimeout is the longest that a GraphQL request runs.
	requestTimeout = 30 * time.Second
	// maxUnsubscribesAMinute is generous, because a mailbox provider sends all its users' from a few addresses.
	maxUnsubscribesAMinute = 600
)

func (s *Server) routes(page playground.Options) (http.Handler, error) {
	a := s.app
	exec := graph.NewExecutor(&graph.Resolver{Features: a.Features, Hub: s.hub, IsDemo: s.demo})
	graph.Observe(exec, s.registry)
	plain := gqlhttp.New(exec, s.admit)
	s.streams = gqlstream.New(exec, newStreamGate(s), s.settings.CORSOrigins,
		either(isUpload, s.shed("upload", 1)(plain), s.shed("operation", 1)(withDeadline(plain))))
	s.shedFiles = s.shed("file", 1)

	mux := http.NewServeMux()
	api := either(mayStream, s.shed("stream", streamsPerPlace)(s.streams), s.streams)
	mux.Handle("/graphql", allowOrigins(s.settings.CORSOrigins, api))
	mux.Handle("GET /image/", s.limitByAddress("image", MaxImagesAMinute, a.Images))
	mux.Handle("/download", allowOrigins(s.settings.CORSOrigins, s.shedFiles(s.newDownloads())))
	unsubscribe := s.limitByAddress("unsubscribe", maxUnsubscribesAMinute, a.Mailer)
	mux.Handle("GET "+email.UnsubscribePath, unsubscribe)
	mux.Handle("POST "+email.UnsubscribePath, unsubscribe)
	mux.Handle("GET /playground", s.shedFiles(playground.New(page)))
	mux.HandleFunc("GET /healthz", alive)
	mux.HandleFunc("GET /readyz", s.ready)
	err := s.routeWeb(mux)
	if s.demo {
		return s.observe(loopbackOnly(mux)), err
	}
	return s.observe(mux), err
}

// withDeadline is not for uploads, whose deadline gqlhttp starts once their files have arrived.
func withDeadline(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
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
		ExposedHeaders: []string{"Retry-After", requestid.Header},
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
