// Package tracing makes OpenTelemetry spans, and costs next to nothing until it is turned on. A span holds only names
// that Pharos chose: never an argument, a key, or the message of an error, which may quote either.
package tracing

import (
	"context"
	"fmt"
	"sync/atomic"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
)

var (
	tracer atomic.Pointer[trace.Tracer]
	noSpan trace.Span = noop.Span{}
)

// Enable sends spans to a provider. Call it before the stores are opened.
func Enable(provider trace.TracerProvider) { tracer.Store(new(provider.Tracer("pharos"))) }

// Enabled reports whether Enable has been called.
func Enabled() bool { return tracer.Load() != nil }

// Active reports whether ctx is part of a trace that is being recorded.
func Active(ctx context.Context) bool {
	return Enabled() && trace.SpanContextFromContext(ctx).IsSampled()
}

// Serve starts the span of a request. Tracing must be enabled.
func Serve(ctx context.Context, name string) (context.Context, trace.Span) {
	return (*tracer.Load()).Start(ctx, name, trace.WithSpanKind(trace.SpanKindServer))
}

// Step starts a span within a trace. Outside one it does nothing, so that polling makes no traces.
func Step(ctx context.Context, name string) (context.Context, trace.Span) {
	if !Active(ctx) {
		return ctx, noSpan
	}
	return (*tracer.Load()).Start(ctx, name)
}

// Call is Step for a round trip to a store.
func Call(ctx context.Context, system, name string) trace.Span {
	if !Active(ctx) {
		return noSpan
	}
	_, span := (*tracer.Load()).Start(ctx, name,
		trace.WithSpanKind(trace.SpanKindClient), trace.WithAttributes(attribute.String("db.system.name", system)))
	return span
}

// End ends a span, as failed if there is an error.
func End(span trace.Span, err error) {
	if err != nil && span.IsRecording() {
		span.SetAttributes(attribute.String("error.type", fmt.Sprintf("%T", err)))
		span.SetStatus(codes.Error, "")
	}
	span.End()
}
