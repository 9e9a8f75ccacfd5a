package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABackfillRunsInOrderInChunksAndAgainAfterAFailure(t *testing.T) {
	db := newSite(t).open()
	const rows = 2*ChunkSize + 1
	things := make([]string, rows)
	for i := range things {
		things[i] = fmt.Sprintf("(%d, 0)", 10*(i+1))
	}
	files := scripts(
		"CREATE TABLE things (id bigint PRIMARY KEY, n bigint);\nINSERT INTO things VALUES "+strings.Join(things, ",")+";",
		"UPDATE things SET n = n * 2;")
	var chunks []int64
	crash := errors.New("the power went")
	steps := []backfill{{after: "step1", table: "things", fill: func(ctx context.Context, tx *sql.Tx, first, last int64) error {
		result, err := tx.ExecContext(ctx, "UPDATE things SET n = 3 WHERE id BETWEEN ? AND ?", first, last)
		require.NoError(t, err)
		changed, err := result.RowsAffected()
		if chunks = append(chunks, changed); len(chunks) == 2 {
			return crash
		}
		return err
	}}, {after: "step1", table: "things", fill: func(ctx context.Context, tx *sql.Tx, first, last int64) error {
		_, err := tx.ExecContext(ctx, "UPDATE things SET n = 4 WHERE n = 3 AND id BETWEEN ? AND ?", first, last)
		return err
	}}}

	require.ErrorIs(t, db.migrate(t.Context(), files, steps...), crash)
	assert.Equal(t, []int64{ChunkSize}, numbers(t, db, "SELECT COUNT(*) FROM things WHERE n = 3"), "the first chunk is kept")

	for range 2 {
		require.NoError(t, db.migrate(t.Context(), files, steps...))
		assert.Equal(t, []int64{rows}, numbers(t, db, "SELECT COUNT(*) FROM things WHERE n = 8"))
		assert.Len(t, chunks, 2+3)
	}
}

func TestABackfillMustFollowAMigration(t *testing.T) {
	err := newSite(t).open().migrate(t.Context(), scripts(first), backfill{after: "mistyped"})
	assert.ErrorContains(t, err, `follows the migration "mistyped"`)
}
