package cache_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// pair reads values 1 and 2 together, without passing the barrier, and does something between the two.
func (n *node) pair(between func()) [2]string {
	ctx := n.t.Context()
	pair, err := cache.Read(ctx, n.cache, func(at cache.Snapshot) (pair [2]string, err error) {
		if pair[0], err = n.values.Get(ctx, at, 1); err != nil {
			return pair, err
		}
		between()
		pair[1], err = n.values.Get(ctx, at, 2)
		return pair, err
	})
	require.NoError(n.t, err)
	return pair
}

func TestAChangeToEverythingOvertakesAReadAndOutdatesItsValues(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := open(t, site), open(t, site)
	writer.set("old", 1, 2)
	reader.get(1)
	assert.Equal(t, [2]string{"new", "new"}, reader.pair(sync.OnceFunc(func() {
		assert.NoError(t, writer.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
			tx.Touch(changelog.Everything)
			return tx.Secret.Update().Where(secret.NameIn("1", "2")).SetValue("new").Exec(ctx)
		}))
	})))
}

func TestAWriteBuildsNothingOnTheAmendmentOfOneThatFailed(t *testing.T) {
	t.Parallel()
	writer := open(t, apptest.NewSite(t))
	writer.set("a", 1)
	writer.get(1)
	require.Error(t, writer.extend("lost", refuse))
	require.NoError(t, writer.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		tx.Touch(valueKind.Of(1))
		writer.append(ctx, tx, "b")
		return nil
	}))
	assert.Equal(t, []string{"ab"}, writer.get(1))
}

func TestANodeThatIsBehindGetsNoNewerValueFromRedis(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	if site.Redis == nil {
		t.Skip("needs Redis: run make test-services")
	}
	writer := open(t, site)
	writer.set("old", 1, 2)
	loader, behind := open(t, site), open(t, site)
	behind.get(1)
	writer.set("new", 1, 2)

	// The loader begins at the old position and finds the new value. It does not try again, which would overwrite its copy.
	_, err := cache.Read(t.Context(), loader.cache, func(at cache.Snapshot) (overtaken, _ error) {
		_, overtaken = loader.values.GetAll(t.Context(), at, []int64{2, 3})
		return overtaken, nil
	})
	require.NoError(t, err)
	require.Eventually(t, func() bool { return len(site.Redis.Keys("pharos:value:*:3")) > 0 }, time.Minute, time.Millisecond)
	pair := behind.pair(func() {})
	assert.Equal(t, pair[0], pair[1])
}
