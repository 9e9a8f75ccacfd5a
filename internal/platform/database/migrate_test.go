package database

import (
	"context"
	"fmt"
	"io/fs"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

// site is an empty database: MySQL with services, and otherwise SQLite.
type site struct {
	t        *testing.T
	dsn, dir string
}

func newSite(t *testing.T) site {
	t.Parallel()
	s := site{t: t, dir: t.TempDir()}
	if testenv.HasServices() {
		s.dsn = testenv.MySQL(t)
	}
	return s
}

func (s site) open() *DB {
	db, err := OpenAsItIs(s.dsn, s.dir)
	require.NoError(s.t, err)
	s.t.Cleanup(func() { assert.NoError(s.t, db.Close()) })
	return db
}

// scripts are migrations 10, 20 and so on, for both dialects.
func scripts(ups ...string) fs.FS {
	files := fstest.MapFS{}
	for i, up := range ups {
		for _, folder := range []string{"mysql", "sqlite"} {
			files[fmt.Sprintf("%s/%d_step%d.sql", folder, 10*(i+1), i+1)] = &fstest.MapFile{
				Data: []byte("-- +goose Up\n" + up + "\n-- +goose Down\nDROP TABLE things;\n"),
			}
		}
	}
	return files
}

func numbers(t *testing.T, db *DB, query string) []int64 {
	t.Helper()
	found, err := IDs(t.Context(), db.Client, query)
	require.NoError(t, err)
	return found
}

const first = "-- a comment;\nCREATE TABLE things (id bigint PRIMARY KEY, n bigint);\nINSERT INTO things VALUES (1, 0);"

func TestProcessesThatStartTogetherMigrateOnce(t *testing.T) {
	s := newSite(t)
	var starts sync.WaitGroup
	for range 6 {
		db := s.open()
		starts.Go(func() { assert.NoError(t, db.migrate(t.Context(), scripts(first, "UPDATE things SET n = n + 1;"))) })
	}
	starts.Wait()
	assert.Equal(t, []int64{1}, numbers(t, s.open(), "SELECT n FROM things"))
}

func TestASchemaThatTheBinaryDoesNotKnowIsRefused(t *testing.T) {
	db := newSite(t).open()
	require.NoError(t, db.migrate(t.Context(), scripts(first, "UPDATE things SET n = 2;")))
	assert.ErrorContains(t, db.migrate(t.Context(), scripts(first)), "has schema 20, and this Pharos knows only up to 10")

	regenerated := scripts(first, first, first).(fstest.MapFS)
	delete(regenerated, "mysql/20_step2.sql")
	delete(regenerated, "sqlite/20_step2.sql")
	assert.ErrorContains(t, db.migrate(t.Context(), regenerated), "has schema 20, from an unreleased build")
}

func TestAStatementThatFailedIsNeverTakenForDone(t *testing.T) {
	db := newSite(t).open()
	require.NoError(t, execAll(t.Context(), db.writer, "CREATE TABLE strangers (id bigint)"))
	files := scripts(first + "\nUPDATE things SET n = n + 1;\nCREATE TABLE strangers (id bigint, mine bigint);")
	for range 2 {
		assert.ErrorContains(t, db.migrate(t.Context(), files), "already exists")
	}
	require.NoError(t, execAll(t.Context(), db.writer, "DROP TABLE strangers"))
	require.NoError(t, db.migrate(t.Context(), files))
	assert.Equal(t, []int64{1}, numbers(t, db, "SELECT n FROM things"))
	assert.Empty(t, numbers(t, db, "SELECT mine FROM strangers"))
}

// Each round leaves the database as a process would that died just before, or just after, one of the statements.
func TestMySQLGoesOnFromEveryPointOfAMigration(t *testing.T) {
	db := site{t: t, dsn: testenv.MySQL(t)}.open()
	second := []string{
		"CREATE TABLE others (id bigint PRIMARY KEY)",
		"ALTER TABLE things ADD COLUMN m bigint NOT NULL DEFAULT 10",
		"UPDATE things SET m = m + 1",
		"ALTER TABLE things ADD INDEX by_m (m)",
		"ALTER TABLE others ADD CONSTRAINT to_things FOREIGN KEY (id) REFERENCES things (id)",
		"ALTER TABLE things DROP COLUMN n",
		"ALTER TABLE things RENAME COLUMN m TO n",
		"DROP TABLE others",
	}
	for i, last := range second {
		for _, ran := range []bool{false, true} {
			if !ran && strings.HasPrefix(last, "UPDATE") {
				continue // it commits with its count
			}
			require.NoError(t, execAll(t.Context(), db.writer, "DROP TABLE IF EXISTS others, things, "+versionTable))
			require.NoError(t, db.migrate(t.Context(), scripts(first)))
			require.NoError(t, execAll(t.Context(), db.writer, second[:i]...))
			require.NoError(t, execAll(t.Context(), db.writer, fmt.Sprintf("INSERT INTO %s VALUES (20, %d)", progressTable, i+1)))
			if ran {
				require.NoError(t, execAll(t.Context(), db.writer, last))
			}

			require.ErrorContains(t, db.migrate(t.Context(), scripts(first)), "has schema 20", "the older binary")
			require.NoError(t, db.migrate(t.Context(), scripts(first, strings.Join(second, ";\n")+";")), last)
			require.Equal(t, []int64{11}, numbers(t, db, "SELECT n FROM things"), last)
		}
	}
}

func TestMySQLGoesOnFromAVersionTableWithNoRow(t *testing.T) {
	db := site{t: t, dsn: testenv.MySQL(t)}.open()
	require.NoError(t, db.migrate(t.Context(), scripts(first)))
	require.NoError(t, execAll(t.Context(), db.writer, "DROP TABLE things", "DELETE FROM "+versionTable))
	require.NoError(t, db.migrate(t.Context(), scripts(first)))
	assert.Equal(t, []int64{0}, numbers(t, db, "SELECT n FROM things"))
}

func TestSQLiteKeepsWhatRefersToATableThatItRebuilds(t *testing.T) {
	db := site{t: t, dir: t.TempDir()}.open()
	require.NoError(t, db.migrate(t.Context(), scripts(
		first+"\nCREATE TABLE parts (id bigint REFERENCES things (id) ON DELETE CASCADE);\nINSERT INTO parts VALUES (1);",
		// This is how `make migration` writes a change of a column.
		"PRAGMA foreign_keys = off;\nCREATE TABLE new_things (id bigint PRIMARY KEY);\nINSERT INTO new_things SELECT id FROM things;\n"+
			"DROP TABLE things;\nALTER TABLE new_things RENAME TO things;\nPRAGMA foreign_keys = on;")))
	assert.Equal(t, []int64{1}, numbers(t, db, "SELECT id FROM parts"))
}

func TestMySQLSettingsThatWouldFreezeTheBarrierAreOverridden(t *testing.T) {
	db := site{t: t, dsn: testenv.MySQL(t) + "?autocommit=0"}.open()
	require.NoError(t, db.migrate(t.Context(), scripts(first)))
	for n := range int64(2) {
		seen, err := IDs(t.Context(), db.LogReader, "SELECT n FROM things")
		require.NoError(t, err)
		require.Equal(t, []int64{n}, seen)
		require.NoError(t, execAll(t.Context(), db.writer, "UPDATE things SET n = n + 1"))
	}
}

func TestALockHasOneHolder(t *testing.T) {
	s := newSite(t)
	holder, other, runs := s.open(), s.open(), 0
	count := func(ctx context.Context) error { runs++; return ctx.Err() }
	require.NoError(t, holder.Exclusively(t.Context(), "job", func(ctx context.Context) error {
		require.NoError(t, other.UnlessHeld(ctx, "job", count))
		brief, cancel := context.WithTimeout(ctx, 100*time.Millisecond)
		defer cancel()
		require.Error(t, other.Exclusively(brief, "job", count))
		require.Zero(t, runs)
		return other.UnlessHeld(ctx, "another job", count)
	}))
	require.NoError(t, other.Exclusively(t.Context(), "job", count))
	assert.Equal(t, 2, runs)
}
