package ratelimit

import (
	"context"
	"math"
	"strconv"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/redisconn"
	"github.com/pharos-server/pharos/internal/testenv"
)

// connect returns a client patient enough that a busy machine does not look like an outage.
func connect(t testing.TB, server *testenv.RedisServer) redis.UniversalClient {
	t.Helper()
	client, err := redisconn.Open(server.PatientURL())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, client.Close()) })
	return client
}

func TestNoLimitAdmitsEverything(t *testing.T) {
	l := New(nil, "test", 0, window)
	l.Refund(t.Context(), "ada", 1)
	for range 3 {
		assert.Zero(t, l.Take(t.Context(), "ada", 1000))
	}
}

func TestLocalMemoryIsBoundedAndKeepsABusyKey(t *testing.T) {
	l := New(nil, "test", 1, time.Hour)
	require.Zero(t, l.Take(t.Context(), "busy", 1))
	for i := range maxLocalKeys + 20_000 {
		l.Take(t.Context(), strconv.Itoa(i), 1)
		if i%100 == 0 {
			require.Positive(t, l.Take(t.Context(), "busy", 1))
		}
	}
	l.local.counters.CleanUp()
	assert.LessOrEqual(t, l.local.counters.EstimatedSize(), maxLocalKeys)
}

func TestNodesShareOneExpiringKey(t *testing.T) {
	client := connect(t, testenv.Redis(t))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()

	require.Zero(t, New(client, "api", limit, time.Hour).Take(cancelled, "ada", limit))
	assert.Positive(t, New(client, "api", limit, time.Hour).Take(t.Context(), "ada", 1))
	assert.EqualValues(t, 1, client.DBSize(t.Context()).Val())
	assert.InDelta(t, 2, client.TTL(t.Context(), "pharos:rate:api:ada").Val().Hours(), 0.1)

	assert.Zero(t, New(client, "login", limit, time.Hour).Take(t.Context(), "ada", 1))
}

func TestFallsBackToCountingInProcess(t *testing.T) {
	server := testenv.Redis(t)
	l := New(connect(t, server), "test", limit, time.Hour)
	require.Zero(t, l.Take(t.Context(), "ada", 1))

	server.Stop()
	for range limit {
		require.Zero(t, l.Take(t.Context(), "ada", 1))
	}
	require.Positive(t, l.Take(t.Context(), "ada", 1))
	l.Refund(t.Context(), "ada", 1)
	require.Zero(t, l.Take(t.Context(), "ada", 1))

	server.Start()
	require.Eventually(t, func() bool { return l.Take(t.Context(), "ada", 1) == 0 }, time.Minute, 20*time.Millisecond)
}

func BenchmarkTakeInProcess(b *testing.B) { benchmarkTake(b, nil) }

func BenchmarkTakeOnRedis(b *testing.B) { benchmarkTake(b, connect(b, testenv.Redis(b))) }

func benchmarkTake(b *testing.B, client redis.UniversalClient) {
	l := New(client, "bench", math.MaxInt32, time.Second)
	b.ReportAllocs()
	for b.Loop() {
		l.Take(b.Context(), "user:1", 1)
	}
}
