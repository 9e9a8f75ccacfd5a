// Package data tests what keeps an installation's data over time: backups, upgrades, pruning and failovers.
package data

import (
	"bytes"
	"context"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/backup"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

type vars = apptest.Vars

const (
	createTweet    = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`
	removeTweet    = `mutation($id: ID!) { removeTweet(id: $id) }`
	likeTweet      = `mutation($id: ID!) { likeTweet(id: $id) { id } }`
	setPermissions = `mutation($id: ID!, $input: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $input) { id } }`
	readTweet      = `query($id: ID!) { tweet(id: $id) { content images { url thumbnailUrl } } }`
)

// idleSite has no worker, so nothing happens unless the test does it.
func idleSite(t *testing.T) *apptest.Site {
	site := apptest.NewSite(t)
	site.Server.Worker = false
	return site
}

func execute(t *testing.T, node *apptest.Node, statement string, args ...any) {
	t.Helper()
	require.NoError(t, node.App.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	}))
}

func count(t *testing.T, node *apptest.Node, table string) int {
	t.Helper()
	found, err := database.IDs(t.Context(), node.App.DB.Client, "SELECT COUNT(*) FROM "+table)
	require.NoError(t, err)
	return int(found[0])
}

func stores(t *testing.T, site *apptest.Site) (*database.DB, blob.Store) {
	t.Helper()
	db, err := database.OpenAsItIs(site.Store.MySQLDSN, site.Store.DataDir)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, db.Close()) })
	blobs, err := blob.New(site.Store.S3URL, site.Store.DataDir)
	require.NoError(t, err)
	return db, blobs
}

func backUp(t *testing.T, site *apptest.Site, also io.Writer) []byte {
	t.Helper()
	var file bytes.Buffer
	db, blobs := stores(t, site)
	summary, err := backup.Write(t.Context(), io.MultiWriter(&file, also), db, blobs)
	require.NoError(t, err)
	require.Zero(t, summary.Missing)
	return file.Bytes()
}

func restore(t *testing.T, site *apptest.Site, file []byte) error {
	t.Helper()
	db, blobs := stores(t, site)
	_, err := backup.Restore(t.Context(), bytes.NewReader(file), db, blobs, false)
	return err
}
