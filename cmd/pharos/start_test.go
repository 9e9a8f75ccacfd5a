//go:build unix

package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// startTogether starts servers at once, and checks that they are one installation.
func startTogether(t *testing.T, site *apptest.Site) {
	t.Helper()
	sh, began := newShell(t).on(site.Store), time.Now()
	servers := []*process{sh.start("serve"), sh.start("serve"), sh.start("serve"), sh.start("serve")}
	var clients []*apptest.Client
	for _, server := range servers {
		clients = append(clients, server.client())
	}
	a := site.Open(t)
	sh.reading(people+tweets).run("import", "-")
	tokens, err := a.Accounts.IssueTokens(t.Context(), []int64{2})
	require.NoError(t, err)
	for _, client := range clients { // they agree on the signing secret too
		assert.JSONEq(t, `["For Ben #news","Public #news"]`, news(client.WithToken(tokens[0])))
	}

	// Each server asks for the turn to score within two seconds. The import has made one ranking.
	claimed := func() bool { return a.DB.Client.Schedule.Query().ExistX(t.Context()) }
	require.Eventually(t, claimed, time.Minute, 50*time.Millisecond)
	time.Sleep(time.Second)
	for _, server := range servers {
		output, code := server.stop(syscall.SIGTERM)
		assert.Zero(t, code, output)
		assert.NotContains(t, output, `"ERROR"`)
	}
	assert.LessOrEqual(t, a.DB.Client.Ranking.Query().CountX(t.Context()), 2+int(time.Since(began).Minutes()))
}

func TestServersStartTogetherOnAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	startTogether(t, apptest.NewSite(t))
}

func TestServersFinishTheMigrationOfOneThatWasKilled(t *testing.T) {
	t.Parallel()
	for range 20 { // the migration may outrun the signal
		if site := apptest.NewSite(t); killWhileMigrating(t, site) {
			startTogether(t, site)
			return
		}
	}
	t.Fatal("no server was caught while it migrated")
}

func killWhileMigrating(t *testing.T, site *apptest.Site) (caught bool) {
	driver, dsn := "sqlite", filepath.Join(site.Store.DataDir, database.SQLiteFile)
	if site.Store.MySQLDSN != "" {
		driver, dsn = "mysql", site.Store.MySQLDSN
	}
	db, err := sql.Open(driver, dsn)
	require.NoError(t, err)
	defer db.Close()
	number := func(query string) (n int64) {
		_ = db.QueryRowContext(t.Context(), query).Scan(&n) // zero until the table is there
		return n
	}
	underWay := func() bool {
		if driver == "mysql" {
			return number("SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = DATABASE()") >= 10
		}
		journal, err := os.Stat(dsn + "-wal") // goose's own table comes first
		return err == nil && journal.Size() > 0
	}
	server := newShell(t).on(site.Store).start("serve")
	require.Eventually(t, underWay, time.Minute, time.Millisecond)
	server.stop(syscall.SIGKILL)
	return number("SELECT MAX(version_id) FROM goose_db_version") == 0
}

func TestANewerSchemaIsRefused(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	db := site.Open(t).DB
	known, err := database.IDs(t.Context(), db.Client, "SELECT MAX(version_id) FROM goose_db_version")
	require.NoError(t, err)
	_, err = db.Writer.ExecContext(t.Context(), "INSERT INTO goose_db_version (version_id, is_applied) VALUES (?, TRUE)", known[0]+1)
	require.NoError(t, err)

	refusal := fmt.Sprintf("has schema %d, and this Pharos knows only up to %d", known[0]+1, known[0])
	sh := newShell(t)
	assert.Contains(t, sh.on(site.Store).fail("serve"), "the database "+refusal)
	sh.on(site.Store).run("backup", "newer")
	assert.Contains(t, sh.on(apptest.NewSite(t).Store).fail("restore", "newer"), "the backup "+refusal)
}
