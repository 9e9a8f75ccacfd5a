package drain_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/drain"
)

// slowListener keeps connections in the kernel's queue, as a busy server does.
type slowListener struct{ *net.TCPListener }

func (l slowListener) Accept() (net.Conn, error) {
	time.Sleep(20 * time.Millisecond)
	return l.TCPListener.Accept()
}

func TestEachConnectionIsEitherRefusedOrAnswered(t *testing.T) {
	listener, err := drain.Listen(t.Context(), "127.0.0.1:0")
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		stop()
		_, _ = io.WriteString(w, "answered")
	})}
	var clients sync.WaitGroup
	for range 16 {
		clients.Go(func() {
			for {
				conn, err := net.Dial("tcp", listener.Addr().String())
				if err != nil {
					assert.ErrorIs(t, err, syscall.ECONNREFUSED)
					return
				}
				_, _ = io.WriteString(conn, "POST / HTTP/1.0\r\nContent-Length: 0\r\n\r\n")
				answer, err := io.ReadAll(conn)
				_ = conn.Close()
				if !assert.Contains(t, string(answer), "answered", err) {
					return
				}
			}
		})
	}
	assert.NoError(t, drain.Serve(ctx, server, slowListener{listener.(*net.TCPListener)}, time.Minute, time.Minute))
	clients.Wait()
}
