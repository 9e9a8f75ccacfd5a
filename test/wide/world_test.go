package wide

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// world is a node with a community on it. It has no worker, so that what an operation leaves behind can be timed.
type world struct {
	*apptest.Node
	community
	b       *testing.B
	web     *library
	clients map[int]*apptest.Client
	// link is the token of the last link that was mailed.
	link atomic.Value
}

func newWorld(b *testing.B, web *library, engine string, size int) *world {
	site := apptest.NewSite(b).WithModel(b)
	site.Server.Worker, site.Store.CacheMB, site.Store.S3URL = false, 128, ""
	if engine == "sqlite" {
		site.Store.MySQLDSN, site.Store.RedisURL = "", ""
	}
	if *keep != "" {
		name := fmt.Sprint("pharos_wide_", engine, "_", size)
		if site.Store.DataDir = filepath.Join(*keep, name); engine == "mysql" {
			site.Store.MySQLDSN = lastingDatabase(b, site.Store.MySQLDSN, name)
		}
	}
	w := &world{Node: site.Start(b), community: community{size: size}, b: b, web: web, clients: map[int]*apptest.Client{}}
	send := w.App.Accounts.SendLink
	w.App.Accounts.SendLink = func(ctx context.Context, tx *changelog.Tx, kind string, userID int64, to, token string) error {
		w.link.Store(token)
		return send(ctx, tx, kind, userID, to, token)
	}
	loaded := filepath.Join(site.Store.DataDir, "loaded")
	if _, err := os.Stat(loaded); err != nil {
		w.populate()
		require.NoError(b, os.MkdirAll(site.Store.DataDir, 0o700))
		require.NoError(b, os.WriteFile(loaded, nil, 0o600))
	}
	return w
}

func lastingDatabase(b *testing.B, dsn, name string) string {
	db, err := sql.Open("mysql", dsn)
	require.NoError(b, err)
	defer db.Close()
	_, err = db.ExecContext(b.Context(), "CREATE DATABASE IF NOT EXISTS "+name)
	require.NoError(b, err)
	config, err := mysql.ParseDSN(dsn)
	require.NoError(b, err)
	config.DBName = name
	return config.FormatDSN()
}

func (w *world) populate() {
	ctx, began := w.b.Context(), time.Now()
	w.load(w.generate)
	imported := time.Since(began)
	_, err := w.App.Accounts.IssueTokens(ctx, slices.Repeat([]int64{star}, min(w.many(), 900)))
	require.NoError(w.b, errors.Join(err, w.App.CatchUp(ctx), w.App.Rankings.Rank(ctx), w.work()))
	w.AwaitStories()
	fmt.Printf("%d tweets: imported in %.1f s, ready in %.1f s\n", w.size, imported.Seconds(), time.Since(began).Seconds())
}

// load imports lines as they are made.
func (w *world) load(fill func(write func(vars))) {
	from, to := io.Pipe()
	defer from.Close()
	go func() {
		buffered := bufio.NewWriter(to)
		lines := json.NewEncoder(buffered)
		fill(func(line vars) { _ = lines.Encode(line) }) // the buffer keeps an error for Flush
		to.CloseWithError(buffered.Flush())
	}()
	_, err := w.App.Importer.Import(w.b.Context(), from)
	require.NoError(w.b, err)
}

// work does what writes leave to the worker, but for embedding and sending mail.
func (w *world) work() error {
	a, ctx := w.App, w.b.Context()
	return errors.Join(
		a.Notifications.Deliver(ctx), a.Worker.Drain(ctx), a.Engagements.WriteBack(ctx), a.Search.Work(ctx), a.Trends.Work(ctx))
}

// chill outdates all that the process and Redis hold. The database keeps its own pages.
func (w *world) chill() {
	require.NoError(w.b, w.App.Log.Write(w.b.Context(), func(_ context.Context, tx *changelog.Tx) error {
		tx.Touch(changelog.Everything)
		return nil
	}))
}

func (w *world) as(userID int) *apptest.Client {
	if w.clients[userID] == nil {
		w.clients[userID] = w.As(int64(userID))
	}
	return w.clients[userID]
}
