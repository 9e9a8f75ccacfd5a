package redisconn

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/sony/gobreaker/v2"
)

const (
	failuresToOpen = 3
	probeInterval  = time.Second
)

// ErrUnavailable is the error of a command that was never sent, because its server has stopped answering.
var ErrUnavailable = errors.New("redis is unavailable")

// errAbandoned marks a call whose caller gave up, which says nothing about the server.
var errAbandoned = errors.New("abandoned by the caller")

// breaker is a go-redis hook that stops calling a server after a few failures in a row, and then lets one call
// through now and again to see whether it is back.
type breaker struct {
	server     string
	circuit    *gobreaker.TwoStepCircuitBreaker[struct{}]
	lastOutage atomic.Pointer[string]
}

// admittedKey marks the context of a call that has passed the breaker.
type admittedKey struct{ by *breaker }

func newBreaker(server string) *breaker {
	b := &breaker{server: server}
	b.circuit = gobreaker.NewTwoStepCircuitBreaker[struct{}](gobreaker.Settings{
		Timeout:       probeInterval,
		ReadyToTrip:   func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= failuresToOpen },
		IsExcluded:    func(err error) bool { return errors.Is(err, errAbandoned) },
		OnStateChange: b.logChange,
	})
	return b
}

func (b *breaker) DialHook(next redis.DialHook) redis.DialHook { return next }

func (b *breaker) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		return b.guard(ctx, func(ctx context.Context) error { return next(ctx, cmd) }, cmd)
	}
}

func (b *breaker) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		return b.guard(ctx, func(ctx context.Context) error { return next(ctx, cmds) }, cmds...)
	}
}

// guard sends cmds if the circuit allows it, and otherwise fails each, so that none reads as an empty answer.
func (b *breaker) guard(ctx context.Context, send func(context.Context) error, cmds ...redis.Cmder) error {
	// The handshake of a new connection runs through the hooks too, inside the call that needed it. Refusing it as
	// a second probe would keep the circuit open for ever.
	if ctx.Value(admittedKey{b}) != nil {
		return send(ctx)
	}
	report, err := b.circuit.Allow()
	if err != nil {
		for _, cmd := range cmds {
			cmd.SetErr(ErrUnavailable)
		}
		return ErrUnavailable
	}

	err = send(context.WithValue(ctx, admittedKey{b}, true))
	switch {
	case !isOutage(err):
		report(nil)
	case ctx.Err() != nil && errors.Is(err, ctx.Err()), errors.Is(err, redis.ErrClosed):
		report(errAbandoned)
	default:
		b.lastOutage.Store(new(err.Error()))
		report(err)
	}
	return err
}

// isOutage reports whether err is the server's failure rather than one command's. An error reply, such as redis.Nil
// or NOSCRIPT, shows a working server, unless it is one that every command would get.
func isOutage(err error) bool {
	if err == nil {
		return false
	}
	reply, answered := errors.AsType[redis.Error](err)
	if !answered {
		return true
	}
	switch code, _, _ := strings.Cut(reply.Error(), " "); code {
	case "LOADING", "BUSY", "MASTERDOWN", "CLUSTERDOWN", "NOAUTH", "WRONGPASS":
		return true
	default:
		return false
	}
}

func (b *breaker) logChange(_ string, from, to gobreaker.State) {
	switch {
	case from == gobreaker.StateClosed:
		slog.Warn("Redis is unavailable; carrying on without it", "server", b.server, "error", *b.lastOutage.Load())
	case to == gobreaker.StateClosed:
		slog.Info("Redis is available again", "server", b.server)
	}
}
