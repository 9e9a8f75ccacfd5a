package changelog_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

func TestAnItemThatComesWhileItsPoolIsBeingWrittenGoesInTheNextWrite(t *testing.T) {
	t.Parallel()
	a := apptest.NewSite(t).Open(t)
	gone, leave := context.WithCancel(t.Context())
	leave()
	var pool *changelog.Pool[string]
	pool = changelog.NewPool(a.Log, func(_ context.Context, tx *changelog.Tx, names []string) error {
		for _, name := range names {
			if tx.InsertValues("secrets (name, value)", name, "added"); name == "first" {
				_ = pool.Write(gone, "late") // it joins, and does not wait
			}
		}
		return nil
	})
	require.NoError(t, pool.Write(t.Context(), "first"))
	require.NoError(t, pool.Write(t.Context(), "last"))
	assert.ElementsMatch(t, []string{"first", "late", "last"}, added(t, a))
}
