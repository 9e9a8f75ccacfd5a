package bench

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"
)

// transport subscribes, and gives what reads each result. The subscription has begun when it returns.
type transport func(ctx context.Context, url, token string, request []byte) (next func() (gjson.Result, error), err error)

func overSocket(ctx context.Context, url, token string, request []byte) (func() (gjson.Result, error), error) {
	socket, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{ //nolint:bodyclose // the socket owns it
		Subprotocols: []string{"graphql-transport-ws"}, HTTPHeader: http.Header{"Authorization": {"Bearer " + token}},
	})
	if err != nil {
		return nil, err
	}
	read := func(kind string) (gjson.Result, error) {
		_, data, err := socket.Read(ctx)
		if err == nil && gjson.GetBytes(data, "type").Str != kind {
			err = fmt.Errorf("expected %s, not %s", kind, data)
		}
		return gjson.GetBytes(data, "payload"), err
	}
	subscribe := fmt.Sprintf(`{"type":"subscribe","id":"1","payload":%s}`, request)
	for _, message := range []string{`{"type":"connection_init"}`, subscribe, `{"type":"ping"}`} {
		if err := socket.Write(ctx, websocket.MessageText, []byte(message)); err != nil {
			return nil, err
		}
	}
	for _, kind := range []string{"connection_ack", "pong"} {
		if _, err := read(kind); err != nil {
			return nil, err
		}
	}
	return func() (gjson.Result, error) { return read("next") }, nil
}

func overEvents(ctx context.Context, url, token string, request []byte) (func() (gjson.Result, error), error) {
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(request))
	if err != nil {
		return nil, err
	}
	post.Header = http.Header{
		"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}, "Accept": {"text/event-stream"},
	}
	response, err := http.DefaultClient.Do(post) //nolint:bodyclose // it ends with ctx
	if err != nil {
		return nil, err
	}
	lines := bufio.NewReader(response.Body)
	return func() (gjson.Result, error) {
		for {
			line, err := lines.ReadBytes('\n')
			if data, isData := bytes.CutPrefix(line, []byte("data: ")); isData || err != nil {
				return gjson.ParseBytes(data), err
			}
		}
	}, nil
}

// heard is an event, or the end of a subscription.
type heard struct {
	listener int
	result   gjson.Result
	err      error
}

// audience is all that some listeners hear.
type audience chan heard

// listen subscribes each user until the benchmark ends.
func (d driver) listen(b *testing.B, s server, over transport, listeners users, request func(listener int) []byte) audience {
	ctx, events := b.Context(), make(audience, 2*listeners.count)
	var opening errgroup.Group
	opening.SetLimit(connections)
	for _, listener := range listeners.ids() {
		opening.Go(func() error {
			next, err := over(ctx, s.url, d.tokens[listener], request(listener))
			if err != nil {
				return err
			}
			go func() {
				for event := (heard{listener: listener}); event.err == nil; {
					event.result, event.err = next()
					select {
					case events <- event:
					case <-ctx.Done():
					}
				}
			}()
			return nil
		})
	}
	require.NoError(b, opening.Wait())
	return events
}

// expect waits until each of the hearers has had one event with this text at the path. Any other event fails.
func (a audience) expect(b *testing.B, hearers users, path, text string) {
	patience := time.After(time.Minute)
	for told := map[int]bool{}; len(told) < hearers.count; {
		select {
		case event := <-a:
			if !hearers.has(event.listener) || told[event.listener] || event.result.Get(path).Str != text ||
				event.result.Get("errors").Exists() {
				b.Fatalf("awaiting %q, user %d heard %s (%v)", text, event.listener, event.result.Raw, event.err)
			}
			told[event.listener] = true
		case <-patience:
			b.Fatalf("only %d of %d heard %q", len(told), hearers.count, text)
		}
	}
}
