package api

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// pendingPost is a request whose body has not been sent.
type pendingPost struct {
	t       *testing.T
	conn    net.Conn
	answers *bufio.Reader
}

func dial(t *testing.T, node *apptest.Node) (net.Conn, error) {
	return new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(node.URL, "http://"))
}

// beginPost sends the headers alone. The answer is a refusal, or 100 Continue once the handler is reading the body.
func beginPost(t *testing.T, node *apptest.Node, length int) (*pendingPost, apptest.Response) {
	t.Helper()
	conn, err := dial(t, node)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	pending := &pendingPost{t: t, conn: conn, answers: bufio.NewReader(conn)}
	return pending, pending.send(fmt.Appendf(nil, "POST /graphql HTTP/1.1\r\nHost: localhost\r\n"+
		"Content-Type: application/json\r\nContent-Length: %d\r\nExpect: 100-continue\r\n\r\n", length))
}

func (p *pendingPost) send(part []byte) apptest.Response {
	p.t.Helper()
	_, err := p.conn.Write(part)
	require.NoError(p.t, err)
	response, err := http.ReadResponse(p.answers, nil)
	require.NoError(p.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(p.t, err)
	return apptest.Response{Status: response.StatusCode, Header: response.Header, Body: string(body)}
}
