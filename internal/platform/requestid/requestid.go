// Package requestid names each request, so that a client's complaint, the proxy's log and ours can be matched.
package requestid

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"log/slog"
	"math/rand/v2"

	"go.opentelemetry.io/otel/trace"
)

// Header carries the id, from a proxy and to the client.
const Header = "X-Request-Id"

const maxBytes = 64

type key struct{}

// New makes an id of the form that Nginx gives.
func New() string {
	var random [16]byte
	var text [32]byte
	binary.LittleEndian.PutUint64(random[:], rand.Uint64())
	binary.LittleEndian.PutUint64(random[8:], rand.Uint64())
	hex.Encode(text[:], random[:])
	return string(text[:])
}

// Valid reports whether id is 1 to 64 letters, digits, hyphens and underscores.
func Valid(id string) bool {
	for _, c := range []byte(id) {
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && (c < '0' || c > '9') && c != '-' && c != '_' {
			return false
		}
	}
	return id != "" && len(id) <= maxBytes
}

// With gives a context whose log lines carry the id.
func With(ctx context.Context, id string) context.Context { return context.WithValue(ctx, key{}, id) }

// Logged adds to each line the ids of the request and the trace that it belongs to.
func Logged(next slog.Handler) slog.Handler { return handler{next} }

type handler struct{ slog.Handler }

func (h handler) Handle(ctx context.Context, line slog.Record) error {
	line = line.Clone()
	if id, ok := ctx.Value(key{}).(string); ok {
		line.AddAttrs(slog.String("request_id", id))
	}
	if span := trace.SpanContextFromContext(ctx); span.IsSampled() {
		line.AddAttrs(slog.String("trace_id", span.TraceID().String()))
	}
	return h.Handler.Handle(ctx, line)
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.Handler.WithAttrs(attrs)}
}

func (h handler) WithGroup(name string) slog.Handler { return handler{h.Handler.WithGroup(name)} }
