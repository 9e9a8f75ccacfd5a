package redisconn

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"
	"go.opentelemetry.io/otel/attribute"

	"github.com/pharos-server/pharos/internal/platform/tracing"
)

// Trace gives each round trip a span, if tracing is on. The span names the command, and none of its keys or values.
func Trace(client redis.UniversalClient) {
	if tracing.Enabled() {
		client.AddHook(spans{})
	}
}

type spans struct{}

func (spans) DialHook(next redis.DialHook) redis.DialHook { return next }

func (spans) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, command redis.Cmder) error {
		span := tracing.Call(ctx, "redis", command.Name())
		err := next(ctx, command)
		tracing.End(span, unlessMiss(err))
		return err
	}
}

func (spans) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, commands []redis.Cmder) error {
		span := tracing.Call(ctx, "redis", "pipeline")
		span.SetAttributes(attribute.Int("db.operation.batch.size", len(commands)))
		err := next(ctx, commands)
		tracing.End(span, unlessMiss(err))
		return err
	}
}

func unlessMiss(err error) error {
	if errors.Is(err, redis.Nil) {
		return nil
	}
	return err
}
