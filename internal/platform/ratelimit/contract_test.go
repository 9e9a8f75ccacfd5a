package ratelimit

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

const (
	limit  = 5
	window = time.Minute
	tick   = time.Millisecond
)

// fixture is a limiter whose clock moves only when the test says so.
type fixture struct {
	*Limiter
	t    *testing.T
	wait func(time.Duration)
}

func (f fixture) take(n int) time.Duration { return f.Take(f.t.Context(), "ada", n) }
func (f fixture) refund(n int)             { f.Refund(f.t.Context(), "ada", n) }

var contract = map[string]func(*testing.T, fixture){
	"admits the limit for each key": func(t *testing.T, f fixture) {
		long := strings.Repeat("x", 1000)
		for _, key := range []string{"ada", "bob", long + "1", long + "2"} {
			for range limit {
				require.Zero(t, f.Take(t.Context(), key, 1))
			}
			require.Equal(t, window+tick, f.Take(t.Context(), key, 1))
		}
	},
	"lets the last window fade": func(t *testing.T, f fixture) {
		require.Zero(t, f.take(5))
		f.wait(window + window/2) // Half of five, rounded down, still counts.
		require.Zero(t, f.take(3))
		require.Equal(t, window/10+tick, f.take(1))
	},
	"admits a steady caller at exactly the limit": func(t *testing.T, f fixture) {
		require.Zero(t, f.take(1))
		f.wait(tick)
		for range 10 * limit {
			f.wait(window / limit)
			require.Zero(t, f.take(1))
		}
	},
	"does not count a refusal": func(t *testing.T, f fixture) {
		require.Zero(t, f.take(4))
		require.Positive(t, f.take(2))
		require.Zero(t, f.take(1))
	},
	"admits an oversized take to an empty window, and counts all of it": func(t *testing.T, f fixture) {
		require.Zero(t, f.take(1))
		require.Equal(t, window+tick, f.take(20))
		f.wait(2 * window)
		require.Zero(t, f.take(20))
		f.wait(3 * window)
		require.Equal(t, window+tick, f.take(1), "twenty takes fill four windows")
	},
	"refunds": func(t *testing.T, f fixture) {
		require.Zero(t, f.take(5))
		f.refund(2)
		require.Zero(t, f.take(2))
		require.Positive(t, f.take(1))
	},
	"refunds a take of the window before": func(t *testing.T, f fixture) {
		require.Zero(t, f.take(5))
		f.wait(window)
		f.refund(2)
		require.Zero(t, f.take(2))
		require.Positive(t, f.take(1))
	},
	"gives no credit": func(t *testing.T, f fixture) {
		f.refund(3)
		require.Zero(t, f.take(5))
		require.Zero(t, f.take(-1))
		require.Positive(t, f.take(1))
	},
	"names the first moment at which a retry succeeds": func(t *testing.T, f fixture) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			f.wait(time.Duration(random.Int64N(window.Milliseconds())) * tick)
			n := 1 + random.IntN(1+random.IntN(3*limit))
			if retryAfter := f.take(n); retryAfter > 0 {
				f.wait(retryAfter - tick)
				require.Equal(t, tick, f.take(n))
				f.wait(tick)
				require.Zero(t, f.take(n))
			}
		}
	},
	"is exact under concurrent takes": func(t *testing.T, f fixture) {
		var admitted atomic.Int64
		var callers sync.WaitGroup
		for range 50 {
			callers.Go(func() {
				if f.take(1) == 0 {
					admitted.Add(1)
				}
			})
		}
		callers.Wait()
		assert.EqualValues(t, limit, admitted.Load())
	},
}

func TestContractInProcess(t *testing.T) {
	for name, check := range contract {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				check(t, fixture{Limiter: New(nil, "test", limit, window), t: t, wait: time.Sleep})
			})
		})
	}
}

func TestContractOnRedis(t *testing.T) {
	client := connect(t, testenv.Redis(t))
	for name, check := range contract {
		t.Run(name, func(t *testing.T) {
			f := onRedis(t, client)
			check(t, f)
			assert.Zero(t, f.local.counters.EstimatedSize(), "the script failed, and the fallback answered")
		})
	}
}

func TestScriptMirrorsTheGoCounter(t *testing.T) {
	f := onRedis(t, connect(t, testenv.Redis(t)))
	random := rand.New(rand.NewPCG(3, 4))
	var (
		c         counter
		now, want int64
	)
	for range 2000 {
		step := random.Int64N(window.Milliseconds()) - 1000 // Now and then the clock is set back.
		now += step
		f.wait(time.Duration(step) * tick)

		n := random.Int64N(2*limit) - 2
		c, want = f.shared.rate.add(c, now, n)
		got, err := f.shared.add(t.Context(), "ada", n)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
}

// onRedis runs the real script, except that the time is written into it.
func onRedis(t *testing.T, client redis.UniversalClient) fixture {
	l := New(client, t.Name(), limit, window)
	now := time.Date(2030, time.January, 1, 0, 0, 7, 0, time.UTC)
	wait := func(d time.Duration) {
		now = now.Add(d)
		clock := fmt.Sprintf("{%d, %d}", now.Unix(), now.Nanosecond()/1000)
		l.shared.script = redis.NewScript(strings.Replace(counterSource, "redis.call('TIME')", clock, 1))
	}
	wait(0)
	return fixture{Limiter: l, t: t, wait: wait}
}
