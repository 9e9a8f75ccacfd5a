package cache_test

import (
	"context"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/redisconn"
)

var valueKind = changelog.NewKind("value")

// node caches text by number, borrowing the table of secrets to store it.
type node struct {
	*app.App
	t      *testing.T
	redis  redis.UniversalClient
	cache  *cache.Cache
	values *cache.Table[int64, string]
	loads  atomic.Int64
	// afterLoad, if set, runs once between the next read of SQL and the use of its result.
	afterLoad atomic.Pointer[func()]
}

func open(t *testing.T, site *apptest.Site) *node {
	n := &node{App: site.Open(t), t: t}
	if site.Redis != nil {
		var err error
		n.redis, err = redisconn.Open(site.Redis.PatientURL())
		require.NoError(t, err)
		t.Cleanup(func() { _ = n.redis.Close() })
	}
	n.cache = cache.New(n.DB, n.Log, n.redis, 1<<20)
	n.values = cache.NewTable(n.cache, cache.Spec[int64, string]{Name: "value", Percent: 100, Topic: valueKind.Of, Load: n.load})
	return n
}

func (n *node) load(ctx context.Context, db *ent.Client, keys []int64) (map[int64]string, error) {
	n.loads.Add(1)
	values := map[int64]string{}
	for _, key := range keys {
		if row := db.Secret.Query().Where(secret.Name(strconv.FormatInt(key, 10))).FirstX(ctx); row != nil {
			values[key] = row.Value
		}
	}
	if hook := n.afterLoad.Swap(nil); hook != nil {
		(*hook)()
	}
	return values, nil
}

func (n *node) set(value string, keys ...int64) {
	assert.NoError(n.t, n.Log.Write(n.t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		for _, key := range keys {
			tx.Touch(valueKind.Of(key))
			tx.Secret.Delete().Where(secret.Name(strconv.FormatInt(key, 10))).ExecX(ctx)
			tx.Secret.Create().SetName(strconv.FormatInt(key, 10)).SetValue(value).ExecX(ctx)
		}
		return nil
	}))
}

func (n *node) get(keys ...int64) []string {
	require.NoError(n.t, n.Log.Sync(n.t.Context()))
	values, err := n.values.Latest(n.t.Context(), keys...)
	require.NoError(n.t, err)
	return values
}

func TestAValueIsLoadedOnceUntilItChanges(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := open(t, site), open(t, site)
	writer.set("old", 1, 2)
	for range 3 {
		assert.Equal(t, []string{"old", "old", ""}, reader.get(1, 2, 3))
	}
	assert.EqualValues(t, 1, reader.loads.Load(), "the absent value is cached too")

	writer.set("new", 2, 3)
	assert.Equal(t, []string{"old", "new", "new"}, reader.get(1, 2, 3))
}

func TestASlowReaderCannotPutAnOldValueBack(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := open(t, site), open(t, site)
	writer.set("old", 1)
	reader.afterLoad.Store(new(func() { writer.set("new", 1) }))
	reader.get(1)
	assert.Equal(t, []string{"new"}, reader.get(1))
	assert.Equal(t, []string{"new"}, open(t, site).get(1))
}

func TestAnOldValueIsNeverPairedWithANewOne(t *testing.T) {
	t.Parallel()
	for name, interruptions := range map[string]int{"once": 1, "on every try": 100} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := apptest.NewSite(t)
			writer, reader := open(t, site), open(t, site)
			writer.set("0", 1, 2)
			reader.get(1)

			tries := 0
			pair, err := cache.Read(t.Context(), reader.cache, func(at cache.Snapshot) (pair [2]string, err error) {
				if pair[0], err = reader.values.Get(t.Context(), at, 1); err != nil {
					return pair, err
				}
				if tries++; tries <= interruptions {
					writer.set(strconv.Itoa(tries), 1, 2)
				}
				pair[1], err = reader.values.Get(t.Context(), at, 2)
				return pair, err
			})
			require.NoError(t, err)
			assert.Equal(t, pair[0], pair[1])
			assert.Less(t, tries, 100, "a reader is not starved by writers")
		})
	}
}

func TestRedisServesOtherNodesOnlyWhileItIsRight(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	if site.Redis == nil {
		t.Skip("needs Redis: run make test-services")
	}
	first := open(t, site)
	first.set("old", 1)
	first.get(1, 2)
	var keys []string
	require.Eventually(t, func() bool {
		keys = site.Redis.Keys("pharos:value:*")
		return len(keys) == 2
	}, time.Minute, time.Millisecond)
	require.NoError(t, first.redis.Expire(t.Context(), keys[0], 10*time.Minute).Err())

	second := open(t, site)
	assert.Equal(t, []string{"old", ""}, second.get(1, 2))
	assert.Zero(t, second.loads.Load())
	assert.Greater(t, first.redis.TTL(t.Context(), keys[0]).Val(), 10*time.Minute, "a read extends the expiry")

	first.set("new", 1)
	assert.Equal(t, []string{"new"}, open(t, site).get(1), "Redis still held the old value")
}
