//go:build unix

package data

import (
	"fmt"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/redisconn"
	"github.com/pharos-server/pharos/internal/testenv"
)

func TestRequestsAndRevocationsGoOnThroughSentinelFailovers(t *testing.T) {
	t.Parallel()
	redis := testenv.RedisAs(t, testenv.Sentinel)
	site := idleSite(t)
	site.Store.RedisURL, site.Server.RateLimit = redis.URL(), 1_000_000 // so that every request calls Redis
	here, there := site.Start(t), site.Start(t)
	users := here.Users(3)
	ada, ben := users[1], users[2].On(there)
	id := ada.Post(vars{"content": "Now you see it", "permissions": apptest.OnlyFor("2")})
	for _, node := range []*apptest.Node{here, there} { // a node listens to Redis only while it has subscribers
		users[3].On(node).Subscribe(apptest.SSE, `subscription { tweetAdded { id } }`, nil)
	}

	var rounds atomic.Int64
	var stop atomic.Bool
	var traffic sync.WaitGroup
	traffic.Go(func() {
		for ; !stop.Load() && !t.Failed(); rounds.Add(1) {
			for _, step := range []struct{ viewer, seen string }{
				{"3", `{"tweet":null,"paginateTweets":{"nodes":[]}}`},
				{"2", `{"tweet":{"version":1},"paginateTweets":{"nodes":[{"version":1}]}}`},
			} {
				changed := ada.Send(setPermissions, vars{"id": id, "input": apptest.OnlyFor(step.viewer)})
				assert.Empty(t, changed.Code(), changed.Body)
				seen := ben.Send(fmt.Sprintf(`{ tweet(id: %q) { version } paginateTweets { nodes { version } } }`, id), nil)
				assert.JSONEq(t, step.seen, seen.Get("data").Raw, seen.Body)
			}
			time.Sleep(10 * time.Millisecond)
		}
	})
	defer traffic.Wait()
	defer stop.Store(true)

	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGSTOP} {
		before := rounds.Load()
		redis.FailOver(signal)

		// Both nodes must find the new master by themselves: their rate limits write to it, and they subscribe there.
		master, err := redisconn.Open(redis.PatientURL())
		require.NoError(t, err)
		redis.Flush()
		assert.Eventually(t, func() bool {
			return len(master.Keys(t.Context(), "pharos:rate:*").Val()) >= 2 &&
				master.PubSubNumSub(t.Context(), "pharos:commits").Val()["pharos:commits"] == 2
		}, 2*time.Minute, 20*time.Millisecond, "after %v", signal)
		require.NoError(t, master.Close())
		require.Greater(t, rounds.Load(), before)
	}
}
