package cache_test

import (
	"context"
	"errors"
	"strings"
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

// append adds to value 1, in SQL and by an amendment.
func (n *node) append(ctx context.Context, tx *changelog.Tx, suffix string) {
	row := tx.Secret.Query().Where(secret.Name("1")).OnlyX(ctx)
	row.Update().SetValue(row.Value + suffix).ExecX(ctx)
	n.values.Amend(ctx, tx, 1, func(value string) (string, bool) { return value + suffix, true })
}

// extend appends, and then does the rest of a write.
func (n *node) extend(suffix string, rest func(context.Context, *changelog.Tx) error) error {
	return n.Log.Write(n.t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		n.append(ctx, tx, suffix)
		return rest(ctx, tx)
	})
}

func refuse(context.Context, *changelog.Tx) error { return errors.New("refused") }

func nothingMore(context.Context, *changelog.Tx) error { return nil }

func TestAnAmendedValueIsNotReloaded(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer := open(t, site)
	writer.values.Advisory, writer.values.WriteThrough = true, true
	writer.set("a", 1)
	writer.get(1)
	require.NoError(t, writer.extend("b", nothingMore))
	require.NoError(t, writer.extend("c", nothingMore))
	assert.Equal(t, []string{"abc"}, writer.get(1))
	assert.EqualValues(t, 1, writer.loads.Load())

	if site.Redis != nil {
		// Writes to Redis may land in any order, so a later one is given until it is the last.
		reader := open(t, site)
		require.Eventually(t, func() bool {
			assert.NoError(t, writer.extend("d", nothingMore))
			time.Sleep(20 * time.Millisecond)
			before := reader.loads.Load()
			return assert.Equal(t, writer.get(1), reader.get(1)) && reader.loads.Load() == before
		}, time.Minute, time.Millisecond, "other nodes find it in Redis")
	}
}

func TestAnAmendmentGivesWayToEveryOtherChange(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, other := open(t, site), open(t, site)
	writer.values.Advisory = true
	writer.set("a", 1)
	writer.get(1)

	require.Error(t, writer.extend("lost", refuse))
	assert.Equal(t, []string{"a"}, writer.get(1))

	other.set("b", 1)
	require.NoError(t, writer.extend("c", nothingMore))
	assert.Equal(t, []string{"bc"}, writer.get(1), "the writer had not heard of the other node's change")

	require.NoError(t, writer.extend("d", func(ctx context.Context, tx *changelog.Tx) error {
		tx.Touch(valueKind.Of(1))
		return tx.Secret.Update().Where(secret.Name("1")).SetValue("replaced").Exec(ctx)
	}))
	assert.Equal(t, []string{"replaced"}, writer.get(1))
}

func TestSeveralAmendmentsInOneCommitAddUp(t *testing.T) {
	t.Parallel()
	writer := open(t, apptest.NewSite(t))
	writer.set("a", 1)
	writer.get(1)
	require.NoError(t, writer.extend("b", func(ctx context.Context, tx *changelog.Tx) error {
		writer.append(ctx, tx, "c")
		return nil
	}))
	assert.Equal(t, []string{"abc"}, writer.get(1))
	assert.EqualValues(t, 1, writer.loads.Load())
}

// Most of a round's writes share a commit, as they queue while the first is made.
func TestAnUndoneAmendmentIsNeverServed(t *testing.T) {
	t.Parallel()
	writer := open(t, apptest.NewSite(t))
	writer.set("", 1)
	for round := 1; round <= 20; round++ {
		writer.get(1)
		var writes sync.WaitGroup
		for range 3 {
			writes.Go(func() { assert.NoError(t, writer.extend("k", nothingMore)) })
			writes.Go(func() { assert.Error(t, writer.extend("LOST", refuse)) })
		}
		writes.Wait()
		require.Equal(t, []string{strings.Repeat("k", 3*round)}, writer.get(1))
	}
}

func TestAValueThatIsPutIsNotPairedWithAnOlderOne(t *testing.T) {
	t.Parallel()
	writer := open(t, apptest.NewSite(t))
	writer.set("old", 1, 2)
	writer.get(1, 2)
	change := sync.OnceFunc(func() {
		assert.NoError(t, writer.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
			tx.Touch(valueKind.Of(1), valueKind.Of(2))
			writer.values.Put(ctx, tx, 2, "new")
			return tx.Secret.Update().Where(secret.NameIn("1", "2")).SetValue("new").Exec(ctx)
		}))
	})
	pair, err := cache.Read(t.Context(), writer.cache, func(at cache.Snapshot) (pair [2]string, err error) {
		if pair[0], err = writer.values.Get(t.Context(), at, 1); err != nil {
			return pair, err
		}
		change()
		pair[1], err = writer.values.Get(t.Context(), at, 2)
		return pair, err
	})
	require.NoError(t, err)
	assert.Equal(t, [2]string{"new", "new"}, pair)
}

func TestAWriteReadsFromTheCacheOnlyWhatIsStillRight(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, other := open(t, site), open(t, site)
	writer.values.ForWrite = func(value string) string { return value }
	within := func(before func(context.Context, *changelog.Tx)) string {
		value, err := changelog.WriteFor(t.Context(), writer.Log, func(ctx context.Context, tx *changelog.Tx) (string, error) {
			before(ctx, tx)
			return writer.values.Get(ctx, cache.Within(tx), 1)
		})
		require.NoError(t, err)
		return value
	}
	nothing := func(context.Context, *changelog.Tx) {}
	writer.set("a", 1)
	writer.get(1)
	assert.Equal(t, "a", within(nothing))
	assert.EqualValues(t, 1, writer.loads.Load())

	other.set("b", 1)
	assert.Equal(t, "b", within(nothing), "the writer had not heard of the other node's change")

	for value, topic := range map[string]changelog.Topic{"c": valueKind.Of(1), "d": changelog.Everything} {
		writer.get(1)
		assert.Equal(t, value, within(func(ctx context.Context, tx *changelog.Tx) {
			tx.Touch(topic)
			tx.Secret.Update().Where(secret.Name("1")).SetValue(value).ExecX(ctx)
		}))
	}
}
