//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// hold starts a request and keeps back its body. The server asks for that only once it has given the request a place.
func hold(t *testing.T, server *apptest.Client, header string) (conn net.Conn, admitted bool) {
	conn, err := net.Dial("tcp", strings.TrimPrefix(server.URL, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	fmt.Fprintf(conn, "POST /graphql HTTP/1.1\r\nHost: pharos\r\nContent-Type: application/json\r\n"+
		"Expect: 100-continue\r\n%s\r\n\r\n", header)
	status, err := bufio.NewReader(conn).ReadString('\n')
	require.NoError(t, err)
	require.Regexp(t, "^HTTP/1.1 (100|503)", status)
	return conn, strings.Contains(status, "100")
}

func fill(t *testing.T, server *apptest.Client, header string) (held []net.Conn) {
	for len(held) < 500 {
		conn, admitted := hold(t, server, header)
		if !admitted {
			break
		}
		held = append(held, conn)
	}
	return held
}

func TestOverloadIsShedByCountAndByBytes(t *testing.T) {
	t.Parallel()
	sh, token := withPeople(t)
	server := sh.start("serve", "--max-requests=32")
	monitor, ada := server.monitor(), server.client().WithToken(token)
	for header, fit := range map[string]int{
		"Content-Length: 65536": 32, "Content-Length: 65537": 16, "Content-Length: 1048576": 2, "Transfer-Encoding: chunked": 2,
	} {
		held := fill(t, ada, header)
		assert.Len(t, held, fit, header)

		refused := ada.Send(postTweet, apptest.Vars{"text": "shed"})
		assert.Equal(t, http.StatusServiceUnavailable, refused.Status)
		assert.Equal(t, "1", refused.Header.Get("Retry-After"))
		assert.Equal(t, "UNAVAILABLE", refused.Code())
		for _, path := range []string{"/healthz", "/readyz", "/playground"} {
			assert.Equal(t, http.StatusOK, ada.Request(http.MethodGet, path, nil).Status, path)
		}
		for _, conn := range held {
			_ = conn.Close()
		}
		awaitMetric(t, monitor, `pharos_requests_in_progress{kind="operation"}`, 0)
	}
	awaitMetric(t, monitor, `pharos_requests_shed_total{kind="operation"}`, 8)
	assert.NotContains(t, ada.Do(`{ paginateTweets { nodes { content } } }`, nil).Raw, "shed")
}

func TestOneAddressCannotTakeEveryPlace(t *testing.T) {
	t.Parallel()
	server := newShell(t).start("serve", "--max-requests=128", "--rate-limit=20", "--trusted-proxies=127.0.0.1").client()
	assert.Len(t, fill(t, server, "Content-Length: 100\r\nX-Forwarded-For: 192.0.2.1"), 128/2+128/8)
	server.WithHeader("X-Forwarded-For", "192.0.2.2").Do(whoAmI, nil)
}

func TestADrainingServerIsNotReadyButStillAnswers(t *testing.T) {
	t.Parallel()
	server := newShell(t).start("serve", "--drain=5m")
	client := server.client()
	client.Do(whoAmI, nil)
	require.NoError(t, server.cmd.Process.Signal(syscall.SIGTERM))
	server.await("draining")
	assert.Equal(t, http.StatusServiceUnavailable, client.Request(http.MethodGet, "/readyz", nil).Status)

	response, err := http.Get(client.URL + "/graphql?query={__typename}")
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusOK, response.StatusCode)
	assert.True(t, response.Close, "the connection must not be used again")
}
