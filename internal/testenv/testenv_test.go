package testenv_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/redisconn"
	"github.com/pharos-server/pharos/internal/testenv"
)

func TestSharedDataFindsAFileOrSkips(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("PHAROS_TEST_DATA", folder)
	path := filepath.Join(folder, "present")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	assert.Equal(t, path, testenv.SharedData(t, "present"))

	t.Run("absent", func(t *testing.T) {
		testenv.SharedData(t, "absent")
		t.Error("the test was not skipped")
	})
}

func TestMySQLDatabasesAreSeparateAndDropped(t *testing.T) {
	open := func(t *testing.T) *sql.DB {
		db, err := sql.Open("mysql", testenv.MySQL(t))
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, db.Close()) })
		_, err = db.ExecContext(t.Context(), "CREATE TABLE things (id INT PRIMARY KEY)")
		require.NoError(t, err)
		return db
	}
	outer := open(t)

	var name string
	t.Run("inner", func(t *testing.T) {
		require.NoError(t, open(t).QueryRowContext(t.Context(), "SELECT DATABASE()").Scan(&name))
	})
	const find = "SELECT schema_name FROM information_schema.schemata WHERE schema_name = ?"
	assert.ErrorIs(t, outer.QueryRowContext(t.Context(), find, name).Scan(&name), sql.ErrNoRows)
}

func TestRedisRollsBackToItsSnapshot(t *testing.T) {
	server := testenv.Redis(t)
	client, err := redisconn.Open(server.PatientURL())
	require.NoError(t, err)
	defer client.Close()

	require.NoError(t, client.Set(t.Context(), "key", "old", 0).Err())
	server.Snapshot()
	require.NoError(t, client.Set(t.Context(), "key", "new", 0).Err())
	server.Flush()
	require.ErrorIs(t, client.Get(t.Context(), "key").Err(), redis.Nil)

	server.Freeze()
	server.Stop()
	assert.Zero(t, server.PID())
	server.Start()
	assert.Positive(t, server.PID())
	// The first commands find the client's connections dead.
	assert.Eventually(t, func() bool { return client.Get(t.Context(), "key").Val() == "old" }, time.Minute, 10*time.Millisecond)
}
