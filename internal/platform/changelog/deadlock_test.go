package changelog_test

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/testenv"
)

// Pharos's own writes cannot deadlock, since each locks the log first. An operator's session can deadlock with one.
func TestAWriteThatLosesADeadlockIsRunAgain(t *testing.T) {
	t.Parallel()
	if !testenv.HasServices() {
		t.Skip("only MySQL has deadlocks")
	}
	t.Run("alone", func(t *testing.T) { loseDeadlock(t, 0) })
	t.Run("sharing a commit", func(t *testing.T) { loseDeadlock(t, 2) })
}

type write = func(context.Context, *changelog.Tx) error

func loseDeadlock(t *testing.T, companions int) {
	site := apptest.NewSite(t)
	a := site.Open(t)
	db, err := sql.Open("mysql", site.Store.MySQLDSN)
	require.NoError(t, err)
	defer db.Close()
	operator, err := db.Begin()
	require.NoError(t, err)
	for n := range 50 { // MySQL spares the transaction that has done more
		_, err := operator.Exec("INSERT INTO secrets (name, value) VALUES (?, 'theirs')", fmt.Sprint("held", n))
		require.NoError(t, err)
	}

	runs, holdsTheLog := 0, make(chan struct{})
	writes := append(slices.Repeat([]write{func(context.Context, *changelog.Tx) error { return nil }}, companions),
		func(ctx context.Context, tx *changelog.Tx) error {
			if runs++; runs == 1 {
				close(holdsTheLog)
			}
			_, err := tx.ExecContext(ctx, "UPDATE secrets SET value = CONCAT(value, ' and ours') WHERE name = 'held0'")
			return err
		})
	// They queue behind a write that waits for them, and so share the next commit.
	var written errgroup.Group
	require.NoError(t, a.Log.Write(t.Context(), func(context.Context, *changelog.Tx) error {
		for _, queued := range writes {
			written.Go(func() error { return a.Log.Write(t.Context(), queued) })
		}
		for a.Log.Queued() < len(writes) {
			time.Sleep(time.Millisecond)
		}
		return nil
	}))
	<-holdsTheLog
	var value string
	require.NoError(t, operator.QueryRow("SELECT position FROM log_heads WHERE id = 1 FOR UPDATE").Scan(&value))
	require.NoError(t, operator.Commit())

	require.NoError(t, written.Wait())
	assert.Equal(t, 2, runs)
	require.NoError(t, db.QueryRow("SELECT value FROM secrets WHERE name = 'held0'").Scan(&value))
	assert.Equal(t, "theirs and ours", value)
}
