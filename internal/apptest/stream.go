package apptest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// patience is how long a test waits for a message before it fails.
const patience = 30 * time.Second

// Transport is a way to carry a subscription.
type Transport string

// The transports.
const (
	WebSocket Transport = "WebSocket"
	SSE       Transport = "SSE"
)

// Transports lists them all.
var Transports = []Transport{WebSocket, SSE}

// Stream is the results of one operation. It reads only when asked, so a test that does not ask is a stalled reader.
type Stream struct {
	// Close hangs up. The end of the test does so too.
	Close func()
	// read gives the next result, or io.EOF after the last.
	read func() (string, error)
	t    testing.TB
}

// Subscribe runs an operation of any kind on a connection of its own. A subscription has begun when this returns.
// A refusal of any sort, even of the connection, comes as a result with errors.
func (c *Client) Subscribe(transport Transport, query string, variables Vars) *Stream {
	c.t.Helper()
	operation := Vars{"query": query, "variables": variables}
	if transport == SSE {
		return c.subscribeOverSSE(operation)
	}
	return c.subscribeOverSocket(operation)
}

// Receive gives the next result, whatever it holds, or false if the stream has ended.
func (s *Stream) Receive() (Response, bool) {
	s.t.Helper()
	timeout := time.AfterFunc(patience, s.Close)
	body, err := s.read()
	require.True(s.t, timeout.Stop(), "nothing came")
	if errors.Is(err, io.EOF) {
		return Response{}, false
	}
	require.NoError(s.t, err)
	return Response{Body: body}, true
}

// Next gives the data of the next result, which must have no errors.
func (s *Stream) Next() gjson.Result {
	s.t.Helper()
	response, open := s.Receive()
	require.True(s.t, open, "the stream has ended")
	require.False(s.t, response.Get("errors").Exists(), response.Body)
	return response.Get("data")
}

// Fails requires that the stream ends next, with this code, and gives the error.
func (s *Stream) Fails(code string) gjson.Result {
	s.t.Helper()
	response, _ := s.Receive()
	require.Equal(s.t, code, response.Code(), response.Body)
	s.Ends()
	return response.Get("errors.0")
}

// Ends requires that the stream has no more results.
func (s *Stream) Ends() {
	s.t.Helper()
	response, open := s.Receive()
	require.False(s.t, open, response.Body)
}

func (c *Client) subscribeOverSSE(operation Vars) *Stream {
	c.t.Helper()
	body, err := json.Marshal(operation)
	require.NoError(c.t, err)
	ctx, cancel := context.WithCancel(c.t.Context())
	c.t.Cleanup(cancel)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL+"/graphql", bytes.NewReader(body))
	require.NoError(c.t, err)
	request.Header = c.WithHeader("Accept", "text/event-stream").WithHeader("Content-Type", "application/json").header
	response, err := c.http.Do(request) //nolint:bodyclose // cancel closes it
	require.NoError(c.t, err)

	lines := bufio.NewReader(response.Body)
	return &Stream{t: c.t, Close: cancel, read: func() (string, error) {
		for {
			line, err := lines.ReadString('\n')
			// A refusal is plain JSON.
			if result := strings.TrimPrefix(line, "data: "); strings.HasPrefix(result, "{") {
				return strings.TrimSpace(result), nil
			} else if err != nil {
				return "", err
			}
		}
	}}
}

func (c *Client) subscribeOverSocket(operation Vars) *Stream {
	c.t.Helper()
	socket := c.Dial()
	socket.Send(Vars{"type": "connection_init"})
	early := []gjson.Result{socket.Receive()}
	if early[0].Get("type").Str == "connection_ack" {
		// Messages are handled in order, so the pong shows that the subscription has begun.
		socket.Send(Vars{"type": "subscribe", "id": "1", "payload": operation})
		socket.Send(Vars{"type": "ping"})
		for kind := ""; kind != "pong" && kind != "closed"; kind = early[len(early)-1].Get("type").Str {
			early = append(early, socket.Receive())
		}
	}

	var ended bool
	return &Stream{t: c.t, Close: socket.Close, read: func() (string, error) {
		for !ended {
			if len(early) == 0 {
				early = append(early, socket.Receive())
			}
			message := early[0]
			early = early[1:]
			switch message.Get("type").Str {
			case "next":
				return message.Get("payload").Raw, nil
			case "error":
				ended = true
				return `{"errors":` + message.Get("payload").Raw + `}`, nil
			case "complete", "closed":
				ended = true
				if code, text, refused := strings.Cut(message.Get("reason").Str, ": "); refused {
					refusal := Vars{"message": text, "extensions": Vars{"code": code}}
					body, err := json.Marshal(Vars{"errors": []Vars{refusal}})
					return string(body), err
				}
			}
		}
		return "", io.EOF
	}}
}

// Socket is a WebSocket, for tests of the protocol itself.
type Socket struct {
	conn *websocket.Conn
	t    testing.TB
}

// Dial opens a socket for graphql-transport-ws, with the client's headers on the upgrade request.
func (c *Client) Dial() *Socket {
	c.t.Helper()
	options := &websocket.DialOptions{
		HTTPClient: c.http, HTTPHeader: c.header, Subprotocols: []string{"graphql-transport-ws"},
	}
	conn, _, err := websocket.Dial(c.t.Context(), c.URL+"/graphql", options) //nolint:bodyclose // the library closes it
	require.NoError(c.t, err)
	conn.SetReadLimit(-1)
	socket := &Socket{conn: conn, t: c.t}
	c.t.Cleanup(socket.Close)
	return socket
}

// Send writes a message as JSON.
func (s *Socket) Send(message any) {
	s.t.Helper()
	require.NoError(s.t, wsjson.Write(s.t.Context(), s.conn, message))
}

// Receive reads a message. The socket's end reads as one of type "closed", with its code and reason.
func (s *Socket) Receive() gjson.Result {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	defer cancel()
	_, data, err := s.conn.Read(ctx)
	require.NoError(s.t, ctx.Err(), "nothing came")
	if err != nil {
		closed, _ := errors.AsType[websocket.CloseError](err)
		data, err = json.Marshal(Vars{"type": "closed", "code": closed.Code, "reason": closed.Reason})
		require.NoError(s.t, err)
	}
	return gjson.ParseBytes(data)
}

// BeginToReceive waits for the start of a message, and leaves the rest unread until finish is called.
func (s *Socket) BeginToReceive() (finish func()) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	_, rest, err := s.conn.Reader(ctx)
	require.NoError(s.t, err)
	return func() {
		_, err := io.Copy(io.Discard, rest)
		require.NoError(s.t, err)
	}
}

// Close hangs up.
func (s *Socket) Close() { _ = s.conn.CloseNow() }
