package limits

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const added = `subscription { tweetAdded { id } }`

func (s *server) connect(token string) (socket *apptest.Socket, outcome string) {
	socket = s.Dial()
	socket.Send(vars{"type": "connection_init", "payload": vars{"Authorization": "Bearer " + token}})
	answer := socket.Receive()
	return socket, answer.Get("type").Str + answer.Get("code").Raw
}

func TestStreams(t *testing.T) {
	s := start(t, 100_000)
	defer s.finish()
	silent := s.Dial()

	s.holds("watched ids", 200, 100_000, func(count int) response {
		stream := s.Subscribe(apptest.SSE, `subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { id } }`,
			vars{"ids": series(1, count, "#")})
		defer stream.Close()
		first, _ := stream.Receive()
		return first
	})

	for size, want := range map[int]websocket.StatusCode{1 << 20: -1, 1<<20 + 1: 1009, 200 << 20: 1009} {
		options := &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}}
		conn, _, err := websocket.Dial(t.Context(), s.URL+"/graphql", options) //nolint:bodyclose // the library closes it
		require.NoError(t, err)
		const ping = `{"type":"ping"}`
		go func() {
			_ = conn.Write(t.Context(), websocket.MessageText, []byte(ping+strings.Repeat(" ", size-len(ping))))
		}()
		s.quickly("message", func() response { _, _, err = conn.Read(t.Context()); return response{} })
		assert.Equal(t, want, websocket.CloseStatus(err), "%d bytes: %v", size, err)
		assert.Equal(t, want == -1, err == nil)
		_ = conn.CloseNow()
	}

	socket, _ := s.connect(s.token)
	for id := range 500 {
		socket.Send(vars{"type": "subscribe", "id": fmt.Sprint(id), "payload": vars{"query": added}})
	}
	for id := 50; id < 500; id++ {
		refusal := socket.Receive()
		require.Equal(t, fmt.Sprint(id, rateLimited), refusal.Get("id").Str+refusal.Get("payload.0.extensions.code").Str)
	}
	assert.EqualValues(t, 4408, silent.Receive().Get("code").Int())
}

func TestOpenStreams(t *testing.T) {
	s := start(t, 100_000)
	defer s.finish()
	for n := range 200 {
		_, outcome := s.connect(s.token)
		require.Equal(t, map[bool]string{true: "connection_ack", false: "closed1013"}[n < 50], outcome, n)
	}
	s.Subscribe(apptest.SSE, added, nil).Fails(rateLimited)
}

// Whatever a subscription keeps, one caller can make a node keep 2,500 times.
func TestSubscriptionsKeepLittle(t *testing.T) {
	s := start(t, 100_000)
	defer s.finish()
	megabyte := json.RawMessage("[" + strings.Repeat("{},", 300_000) + "{}]")
	for range 4 {
		socket, _ := s.connect(s.token)
		for id := range 50 {
			socket.Send(vars{"type": "subscribe", "id": fmt.Sprint(id), "payload": vars{
				"query": added, []string{"variables", "extensions"}[id%2]: vars{"unused": megabyte},
			}})
			socket.Send(vars{"type": "ping"}) // reading also answers the server's pings
			require.Equal(t, "pong", socket.Receive().Get("type").Str)
		}
	}
}

func TestOperationsASecond(t *testing.T) {
	s := start(t, 20)
	defer s.finish()
	twenty := []byte("[" + strings.Repeat(`{"query":"{me{id}}"},`, 19) + `{"query":"{me{id}}"}]`)
	batch := func() response { return s.Request(http.MethodPost, "/graphql", twenty) }
	assert.Equal(t, "1", batch().Get("19.data.me.id").Str)
	s.refuses("operations", rateLimited, 20, func() (answer response) {
		for range 200 {
			if answer = batch(); answer.Status == http.StatusTooManyRequests {
				break
			}
		}
		return answer
	})
}
