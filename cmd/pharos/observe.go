package main

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/go-logr/logr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/platform/requestid"
	"github.com/pharos-server/pharos/internal/platform/tracing"
)

// flushTimeout is how long an exit waits for the last spans to be taken.
const flushTimeout = 5 * time.Second

// observed runs a command with logging and tracing set up.
func observed(settings config.Log, command *kong.Context) error {
	slog.SetDefault(slog.New(requestid.Logged(slog.NewJSONHandler(os.Stderr, &slog.HandlerOptions{Level: settings.LogLevel}))))
	if err := config.CheckNames(settingNames(command.Model)); err != nil {
		return err
	}
	if wantsTraces() {
		provider, err := newTracerProvider(context.Background())
		if err != nil {
			return err
		}
		tracing.Enable(provider)
		defer func() {
			ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
			defer cancel()
			if err := provider.Shutdown(ctx); err != nil {
				otel.Handle(err)
			}
		}()
	}
	return command.Run()
}

// wantsTraces reads what Go's SDK does not: left to itself, it would always send, to localhost.
func wantsTraces() bool {
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"), os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT")) != "" &&
		os.Getenv("OTEL_TRACES_EXPORTER") != "none" && !strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true")
}

// newTracerProvider leaves the other OTEL_ variables to the SDK.
func newTracerProvider(ctx context.Context) (*sdktrace.TracerProvider, error) {
	// The SDK's own complaints about its settings quote them, and a header is often a key. So only the message is kept.
	otel.SetLogger(logr.FromSlogHandler(messagesOnly{slog.Default().Handler()}))
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { slog.Warn("tracing failed", "error", err) }))
	exporter, err := otlptracehttp.New(ctx)
	if err != nil {
		return nil, fmt.Errorf("OTEL_EXPORTER_OTLP_ENDPOINT: %w", err)
	}
	service, err := resource.New(ctx, resource.WithAttributes(attribute.String("service.name", "pharos")),
		resource.WithHost(), resource.WithFromEnv())
	if err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	return sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service)), nil
}

type messagesOnly struct{ slog.Handler }

// sdkWarning is the level at which the SDK's warnings arrive: logr's V(1).
const sdkWarning = slog.LevelInfo - 1

func (m messagesOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= sdkWarning && m.Handler.Enabled(ctx, max(level, slog.LevelWarn))
}

func (m messagesOnly) Handle(ctx context.Context, line slog.Record) error {
	return m.Handler.Handle(ctx, slog.NewRecord(line.Time, max(line.Level, slog.LevelWarn), "OpenTelemetry: "+line.Message, line.PC))
}
