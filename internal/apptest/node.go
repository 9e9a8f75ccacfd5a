// Package apptest runs real servers for tests, on SQLite or, under scripts/with-services, on MySQL, Redis and MinIO.
package apptest

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/crypto/bcrypt"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/testenv"
)

// Site is the stores of one installation, and the settings for its nodes. Change them before Start.
type Site struct {
	Store  config.Store
	Server config.Server
	// Redis is nil on SQLite.
	Redis *testenv.RedisServer
}

// NewSite makes an empty installation, with rate limits off and no embedding model.
func NewSite(t testing.TB) *Site {
	t.Helper()
	site := &Site{Store: config.DefaultStore(), Server: config.Server{Listen: "127.0.0.1:0", Worker: true}}
	site.Store.DataDir, site.Store.CacheMB, site.Store.PasswordCost = t.TempDir(), 32, bcrypt.MinCost
	site.Store.ModelDir = t.TempDir()
	if testenv.HasServices() {
		site.Redis = testenv.Redis(t)
		site.Store.MySQLDSN, site.Store.RedisURL = testenv.MySQL(t), site.Redis.URL()
		site.Store.S3URL = testenv.MinIO(t)
	}
	return site
}

// WithModel gives the site the real embedding model, or skips the test.
func (s *Site) WithModel(t testing.TB) *Site {
	t.Helper()
	s.Store.ModelDir, s.Store.ModelDownloads = "", testenv.Model(t)
	return s
}

// Open connects to the site's stores without serving, as a command does.
func (s *Site) Open(t testing.TB) *app.App {
	t.Helper()
	a, err := app.Open(t.Context(), s.Store)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, a.Close()) })
	return a
}

// Node is one running server. Its own Client is signed out.
type Node struct {
	*Client
	App *app.App
	// Stop shuts the node down gracefully. The end of the test does so too.
	Stop func()
}

// Start is the one node of a new site.
func Start(t testing.TB) *Node {
	t.Helper()
	return NewSite(t).Start(t)
}

// Start adds a node to the site.
func (s *Site) Start(t testing.TB) *Node {
	t.Helper()
	return s.start(t, (*app.App).Listen)
}

// StartDemo runs the demo on the site, which must be empty.
func (s *Site) StartDemo(t testing.TB) *Node {
	t.Helper()
	return s.start(t, (*app.App).ListenAsDemo)
}

func (s *Site) start(t testing.TB, listen func(*app.App, context.Context, config.Server) (*app.Server, error)) *Node {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	t.Cleanup(cancel)
	a := s.Open(t)
	if s.Store.ModelDownloads != "" { // a request would not wait as long as a busy machine may take
		_, err := a.Matcher.Models.Model(ctx)
		require.NoError(t, err)
	}
	server, err := listen(a, ctx, s.Server)
	require.NoError(t, err)
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx) }()

	client := NewClient(t, server.URL())
	stop := sync.OnceFunc(func() {
		client.http.CloseIdleConnections()
		cancel()
		assert.NoError(t, <-served)
		assert.NoError(t, a.Close())
	})
	t.Cleanup(stop)
	return &Node{Client: client, App: a, Stop: stop}
}

// Import loads JSON Lines, as `pharos import` does.
func (n *Node) Import(lines ...string) {
	n.t.Helper()
	_, err := n.App.Importer.Import(n.t.Context(), strings.NewReader(strings.Join(lines, "\n")))
	require.NoError(n.t, err)
}

// AwaitStories does the worker's embedding, and returns once every story is up to date.
func (n *Node) AwaitStories() {
	n.t.Helper()
	for {
		require.NoError(n.t, n.App.Matcher.Work(n.t.Context()))
		if n.App.DB.Client.StaleStory.Query().CountX(n.t.Context()) == 0 {
			return
		}
		time.Sleep(20 * time.Millisecond) // another worker has the rest
	}
}

// As signs a user in, as `pharos token` does.
func (n *Node) As(userID int64) *Client {
	n.t.Helper()
	tokens, err := n.App.Accounts.IssueTokens(n.t.Context(), []int64{userID})
	require.NoError(n.t, err)
	return n.WithToken(tokens[0])
}

// Users imports users 1 to count, named user1 and so on, and gives their clients by id. Entry 0 is signed out.
func (n *Node) Users(count int) []*Client {
	n.t.Helper()
	lines, ids := make([]string, count), make([]int64, count)
	for i := range count {
		ids[i] = int64(i + 1)
		lines[i] = fmt.Sprintf(`{"type":"user","id":%d,"userName":"user%[1]d","email":"user%[1]d@example.org"}`, ids[i])
	}
	n.Import(lines...)
	tokens, err := n.App.Accounts.IssueTokens(n.t.Context(), ids)
	require.NoError(n.t, err)
	clients := []*Client{n.Client}
	for _, token := range tokens {
		clients = append(clients, n.WithToken(token))
	}
	return clients
}
