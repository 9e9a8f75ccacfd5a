package cache_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// extend appends to value 1, in SQL and by an amendment, and then does the rest of a write.
func (n *node) extend(suffix string, rest func(context.Context, *changelog.Tx) error) error {
	return n.Log.Write(n.t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		row := tx.Secret.Query().Where(secret.Name("1")).OnlyX(ctx)
		row.Update().SetValue(row.Value + suffix).ExecX(ctx)
		n.values.Amend(ctx, tx, []int64{1}, func(_ int64, value string) string { return value + suffix })
		return rest(ctx, tx)
	})
}

func nothingMore(context.Context, *changelog.Tx) error { return nil }

func TestAnAmendedValueIsNotReloaded(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer := open(t, site)
	writer.values.Advisory = true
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

	require.Error(t, writer.extend("lost", func(context.Context, *changelog.Tx) error { return errors.New("refused") }))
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
