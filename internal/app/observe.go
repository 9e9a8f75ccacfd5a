package app

import (
	"cmp"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/pharos-server/pharos/internal/platform/requestid"
	"github.com/pharos-server/pharos/internal/platform/tracing"
)

// observe names, counts, logs and traces each request. It leaves out the query string, which may hold a signature or
// a person's text.
func (s *Server) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get(requestid.Header)
		if !requestid.Valid(id) || !s.addresses.isProxy(peerOf(r)) {
			id = requestid.New()
		}
		w.Header()[requestid.Header] = []string{id}
		ctx := requestid.With(r.Context(), id)

		var span trace.Span
		if tracing.Enabled() && r.URL.Path != "/healthz" && r.URL.Path != "/readyz" {
			if s.addresses.isProxy(peerOf(r)) { // anyone else could force a trace of each request
				ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.Header))
			}
			ctx, span = tracing.Serve(ctx, "HTTP")
			defer span.End()
		}
		var start time.Time
		logged := slog.Default().Enabled(ctx, slog.LevelDebug)
		if logged {
			start = time.Now()
		}

		out := &answer{ResponseWriter: w, server: s}
		r = r.WithContext(ctx)
		next.ServeHTTP(out, r)

		route, status := cmp.Or(r.Pattern, "none"), cmp.Or(out.status, http.StatusOK)
		s.metrics.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		if logged {
			slog.DebugContext(ctx, "request", "method", r.Method, "path", r.URL.Path,
				"status", status, "bytes", out.bytes, "seconds", time.Since(start).Seconds())
		}
		if span != nil {
			span.SetName(route)
			span.SetAttributes(attribute.String("http.route", route), attribute.Int("http.response.status_code", status),
				attribute.String("pharos.request_id", id))
			if status >= http.StatusInternalServerError {
				span.SetStatus(codes.Error, "")
			}
		}
	})
}

// answer notes what is sent. While the server drains, it also tells the peer not to use the connection again.
type answer struct {
	http.ResponseWriter
	server *Server
	status int
	bytes  int64
}

func (a *answer) WriteHeader(status int) {
	if a.status = status; status >= http.StatusOK && a.server.draining.Load() {
		a.Header().Set("Connection", "close")
	}
	a.ResponseWriter.WriteHeader(status)
}

func (a *answer) Write(data []byte) (int, error) {
	a.begin()
	n, err := a.ResponseWriter.Write(data)
	a.bytes += int64(n)
	return n, err
}

// ReadFrom lets the kernel send a file.
func (a *answer) ReadFrom(source io.Reader) (int64, error) {
	a.begin()
	n, err := io.Copy(a.ResponseWriter, source)
	a.bytes += n
	return n, err
}

// Unwrap is for flushing, deadlines and WebSockets.
func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }

func (a *answer) begin() {
	if a.status == 0 {
		a.WriteHeader(http.StatusOK)
	}
}
