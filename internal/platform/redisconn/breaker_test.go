package redisconn

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// reply is an error as a server sends it.
type reply string

func (r reply) Error() string { return string(r) }
func (reply) RedisError()     {}

// call sends one command through b to a server that answers with result.
func call(ctx context.Context, b *breaker, result error) error {
	return b.ProcessHook(func(context.Context, redis.Cmder) error { return result })(ctx, redis.NewCmd(ctx, "ping"))
}

func afterFailures(ctx context.Context, result error) *breaker {
	b := newBreaker("cache")
	for range failuresToOpen {
		_ = call(ctx, b, result)
	}
	return b
}

func TestOnlyOutagesOpenTheCircuit(t *testing.T) {
	for result, want := range map[error]error{
		io.EOF:                               ErrUnavailable,
		context.DeadlineExceeded:             ErrUnavailable, // A dial's own deadline, not the caller's.
		reply("LOADING the dataset"):         ErrUnavailable,
		reply("WRONGPASS invalid"):           ErrUnavailable,
		redis.Nil:                            nil,
		reply("NOSCRIPT No matching script"): nil,
		reply("BUSYKEY Target key exists"):   nil,
		reply("MOVED 1 127.0.0.1:1"):         nil,
	} {
		assert.Equal(t, want, call(t.Context(), afterFailures(t.Context(), result), nil), "after %v", result)
	}
}

func TestCancelledCallersNeitherOpenNorCloseTheCircuit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		require.NoError(t, call(t.Context(), afterFailures(cancelled, context.Canceled), nil))

		b := afterFailures(t.Context(), io.EOF)
		time.Sleep(2 * probeInterval)
		require.ErrorIs(t, call(cancelled, b, context.Canceled), context.Canceled)
		require.ErrorIs(t, call(t.Context(), b, io.EOF), io.EOF, "the next caller probes instead")
		require.ErrorIs(t, call(t.Context(), b, nil), ErrUnavailable)
	})
}

func TestAnOutageIsProbedAndLoggedOnce(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))

	synctest.Test(t, func(t *testing.T) {
		b := afterFailures(t.Context(), io.EOF)
		for range 3 {
			time.Sleep(probeInterval - time.Millisecond)
			require.ErrorIs(t, call(t.Context(), b, nil), ErrUnavailable)
			time.Sleep(2 * time.Millisecond)
			require.ErrorIs(t, call(t.Context(), b, io.EOF), io.EOF)
		}
		time.Sleep(2 * probeInterval)
		require.NoError(t, call(t.Context(), b, nil))
		require.NoError(t, call(t.Context(), b, nil))
	})

	lines := strings.Split(strings.TrimSpace(log.String()), "\n")
	require.Len(t, lines, 2)
	assert.Regexp(t, "WARN.*unavailable.*server=cache error=EOF", lines[0])
	assert.Regexp(t, "INFO.*available again", lines[1])
}

func TestAProbeAdmitsItsOwnHandshakeAndNobodyElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := afterFailures(t.Context(), io.EOF)
		time.Sleep(2 * probeInterval)
		require.NoError(t, b.guard(t.Context(), func(ctx context.Context) error {
			assert.ErrorIs(t, call(t.Context(), b, nil), ErrUnavailable)
			return call(ctx, b, nil)
		}))
	})
}

func TestEachCommandOfARefusedPipelineCarriesTheError(t *testing.T) {
	client := redis.NewClient(&redis.Options{Addr: "127.0.0.1:1"})
	defer client.Close()
	client.AddHook(afterFailures(t.Context(), io.EOF))

	for _, pipe := range []redis.Pipeliner{client.Pipeline(), client.TxPipeline()} {
		get, members := pipe.Get(t.Context(), "a"), pipe.SMembers(t.Context(), "b")
		_, err := pipe.Exec(t.Context())
		require.ErrorIs(t, err, ErrUnavailable)
		require.ErrorIs(t, get.Err(), ErrUnavailable)
		require.ErrorIs(t, members.Err(), ErrUnavailable)
	}
}
