package live_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/graph/gqlstream"
	"github.com/pharos-server/pharos/internal/apptest"
)

func TestConnectionInitNamesTheCaller(t *testing.T) {
	site := apptest.NewSite(t)
	node, demo := site.Start(t), apptest.NewSite(t).StartDemo(t)
	bearer := "Bearer " + register(node)
	caller := func(node *apptest.Node, payload vars) string {
		socket := initialised(t, node.Client, payload)
		socket.Send(subscribe("1", `{ me { id } }`))
		return socket.Receive().Get("payload.data.me.id").Str
	}
	assert.Equal(t, "1", caller(node, vars{"Authorization": bearer}))
	assert.Equal(t, "1", caller(node, vars{"authorization": bearer}))
	assert.Empty(t, caller(node, vars{"x-user-id": "1"}))
	assert.Equal(t, "2", caller(demo, vars{"x-user-id": "2"}))
}

func TestBreachesOfTheProtocolCloseTheSocket(t *testing.T) {
	node := apptest.Start(t)
	hello := vars{"type": "connection_init"}
	for code, messages := range map[int64][]any{
		4400: {hello, vars{"type": "start"}},
		4401: {subscribe("1", added)},
		4403: {vars{"type": "connection_init", "payload": vars{"Authorization": "Bearer nonsense"}}},
		4409: {hello, subscribe("1", added), subscribe("1", added)},
		4429: {hello, hello},
		1009: {strings.Repeat("x", 1<<20)},
	} {
		socket := node.Dial()
		for _, message := range messages {
			socket.Send(message)
		}
		last := socket.Receive()
		if last.Get("type").Str == "connection_ack" {
			last = socket.Receive()
		}
		assert.Equal(t, code, last.Get("code").Int(), last.Raw)
	}
}

func TestAnOperationsIDHasAtMost128Bytes(t *testing.T) {
	socket := initialised(t, apptest.Start(t).Client, nil)
	socket.Send(subscribe(strings.Repeat("x", 129), added))
	assert.EqualValues(t, 4400, socket.Receive().Get("code").Int())
}

func TestOperationsOnASocketAreLimitedUntilOneIsCompleted(t *testing.T) {
	socket := initialised(t, apptest.Start(t).Client, nil)
	for id := range gqlstream.MaxOperations + 1 {
		socket.Send(subscribe(strconv.Itoa(id), added))
	}
	refusal := socket.Receive()
	assert.Equal(t, strconv.Itoa(gqlstream.MaxOperations), refusal.Get("id").Str)
	assert.Equal(t, "RATE_LIMITED", refusal.Get("payload.0.extensions.code").Str)

	socket.Send(vars{"type": "complete", "id": "0"})
	socket.Send(subscribe("0", `{ __typename }`))
	assert.JSONEq(t, `{"type":"next","id":"0","payload":{"data":{"__typename":"Query"}}}`, socket.Receive().Raw)
	assert.JSONEq(t, `{"type":"complete","id":"0"}`, socket.Receive().Raw)
}

func TestOperationsOnASocketAreRateLimited(t *testing.T) {
	site := apptest.NewSite(t)
	site.Server.RateLimit = 2
	socket := initialised(t, site.Start(t).Client, nil)
	for id := range 20 {
		socket.Send(subscribe(strconv.Itoa(id), added))
	}
	assert.Equal(t, "RATE_LIMITED", socket.Receive().Get("payload.0.extensions.code").Str)
}

func TestOnlyAllowedOriginsOpenASocket(t *testing.T) {
	site := apptest.NewSite(t)
	site.Server.CORSOrigins = []string{"https://app.example.org", "http://[::1]:3000"}
	node := site.Start(t)
	for origin, status := range map[string]int{
		node.URL:                    http.StatusSwitchingProtocols,
		"https://app.example.org":   http.StatusSwitchingProtocols,
		"http://[::1]:3000":         http.StatusSwitchingProtocols,
		"http://app.example.org":    http.StatusForbidden,
		"https://other.example.org": http.StatusForbidden,
		"null":                      http.StatusForbidden,
	} {
		options := &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}}
		//nolint:bodyclose // the library closes it
		conn, response, err := websocket.Dial(t.Context(), node.URL+"/graphql", options)
		require.NotNil(t, response, err)
		assert.Equal(t, status, response.StatusCode, origin)
		if conn != nil {
			_ = conn.CloseNow()
		}
	}
}

func TestAnEventDoesNotWaitBehindAnotherOnceItIsChecked(t *testing.T) {
	users := apptest.Start(t).Users(2)
	query, long := stall()
	socket := initialised(t, users[0], nil)
	socket.Send(subscribe("long", strings.Replace(query, "tweetAdded", "tweetAdded(filter: {authorId: 1})", 1)))
	socket.Send(subscribe("short", `subscription { tweetAdded(filter: {authorId: 2}) { content } }`))
	socket.Send(vars{"type": "ping"})
	require.Equal(t, "pong", socket.Receive().Get("type").Str)
	prompt := users[0].Subscribe(apptest.SSE, added, vars{"filter": vars{"authorId": 2}})

	post(users[1], long)
	finish := socket.BeginToReceive()
	secret := post(users[2], "secret")
	requireAdded(t, prompt, "secret")
	users[2].Restrict(secret)
	post(users[2], "sentinel")

	finish()
	assert.Equal(t, "sentinel", socket.Receive().Get("payload.data.tweetAdded.content").Str)
}
