// Package live_test drives subscriptions through the API. A test shows that an event was not sent by the arrival of
// a later one, the sentinel.
package live_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

type vars = apptest.Vars

const (
	added   = `subscription($filter: FilterTweet) { tweetAdded(filter: $filter) { content } }`
	changed = `subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { id tweet { content } } }`
	create  = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`
)

func onEachTransport(t *testing.T, test func(*testing.T, apptest.Transport)) {
	t.Parallel()
	for _, transport := range apptest.Transports {
		t.Run(string(transport), func(t *testing.T) { test(t, transport) })
	}
}

func post(author *apptest.Client, content string) string {
	return author.Post(vars{"content": content})
}

// postFor makes a tweet that only its author and these users may view.
func postFor(author *apptest.Client, content string, userIDs ...string) string {
	return author.Post(vars{"content": content, "permissions": apptest.OnlyFor(userIDs...)})
}

func edit(author *apptest.Client, id, content string) {
	author.Do(`mutation($id: ID!, $content: String!) { updateTweet(id: $id, input: {content: $content}) { id } }`,
		vars{"id": id, "content": content})
}

func requireAdded(t *testing.T, stream *apptest.Stream, contents ...string) {
	t.Helper()
	for _, content := range contents {
		require.Equal(t, content, stream.Next().Get("tweetAdded.content").Str)
	}
}

func requireEdited(t *testing.T, stream *apptest.Stream, id, content string) {
	t.Helper()
	require.JSONEq(t, `{"id":"`+id+`","tweet":{"content":"`+content+`"}}`, stream.Next().Get("tweetChanged").Raw)
}

func requireGone(t *testing.T, stream *apptest.Stream, id string) {
	t.Helper()
	require.JSONEq(t, `{"id":"`+id+`","tweet":null}`, stream.Next().Get("tweetChanged").Raw)
}

// initialised gives a socket that has been acknowledged.
func initialised(t *testing.T, client *apptest.Client, payload vars) *apptest.Socket {
	t.Helper()
	socket := client.Dial()
	socket.Send(vars{"type": "connection_init", "payload": payload})
	require.Equal(t, "connection_ack", socket.Receive().Get("type").Str)
	return socket
}

func subscribe(id, query string) vars {
	return vars{"type": "subscribe", "id": id, "payload": vars{"query": query}}
}
