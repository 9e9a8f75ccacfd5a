package api

import (
	"io"
	"net"
	"net/http"
	"sync"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestWithoutItsDatabaseANodeIsAliveButUnavailable(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	var link relay
	if site.Store.MySQLDSN != "" {
		site.Store.MySQLDSN = link.start(t, site.Store.MySQLDSN)
	}
	node := site.Start(t)
	ada := node.Users(1)[1]
	id := ada.Post(vars{"content": "Cached"})
	read := `{ tweet(id: "` + id + `") { content } }`
	ada.Do(read, nil)
	assert.Equal(t, http.StatusOK, node.Request(http.MethodGet, "/readyz", nil).Status)

	if site.Store.MySQLDSN != "" {
		link.setCut(true)
	} else {
		require.NoError(t, node.App.DB.Close())
	}
	// Even what is cached is withheld, since its audience may have changed.
	for _, operation := range []string{read, `mutation { removeTweet(id: "` + id + `") }`} {
		response := ada.Send(operation, nil)
		assert.Equal(t, "UNAVAILABLE", response.Code())
		assert.Equal(t, http.StatusServiceUnavailable, response.Status)
		assert.NotEmpty(t, response.Header.Get("Retry-After"))
		assert.NotRegexp(t, `(?i)cached|sql|tcp|connection`, response.Body)
	}
	assert.Equal(t, http.StatusServiceUnavailable, node.Request(http.MethodGet, "/readyz", nil).Status)
	assert.Equal(t, http.StatusOK, node.Request(http.MethodGet, "/healthz", nil).Status)

	if site.Store.MySQLDSN != "" {
		link.setCut(false)
		assert.Equal(t, http.StatusOK, node.Request(http.MethodGet, "/readyz", nil).Status)
		ada.Post(vars{"content": "Back again", "parentTweetId": id})
	}
}

// relay stands between one node and the MySQL server, which other tests are using too.
type relay struct {
	mu   sync.Mutex
	cut  bool
	open []net.Conn
}

// start gives the DSN that goes through the relay.
func (r *relay) start(t *testing.T, dsn string) string {
	t.Helper()
	config, err := mysql.ParseDSN(dsn)
	require.NoError(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })

	network, address := config.Net, config.Addr
	go func() {
		for {
			node, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := new(net.Dialer).DialContext(t.Context(), network, address); err == nil {
				r.join(node, server)
			}
		}
	}()
	config.Net, config.Addr = "tcp", listener.Addr().String()
	return config.FormatDSN()
}

func (r *relay) join(node, server net.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.cut {
		_, _ = node.Close(), server.Close()
		return
	}
	r.open = append(r.open, node, server)
	forward := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go forward(node, server)
	go forward(server, node)
}

func (r *relay) setCut(cut bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, conn := range r.open {
		_ = conn.Close()
	}
	r.cut, r.open = cut, nil
}
