package live_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAWatcherHearsOfEachChangeOnce(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(2)
		id, sentinel := post(users[1], "first"), post(users[1], "sentinel")
		stream := users[2].Subscribe(transport, changed, vars{"ids": []string{id, id, sentinel}})

		edit(users[1], id, "second")
		requireEdited(t, stream, id, "second")
		users[1].Restrict(id)
		requireGone(t, stream, id)
		edit(users[1], id, "unseen")
		edit(users[1], sentinel, "one")
		requireEdited(t, stream, sentinel, "one")
		users[1].Restrict(id, "2")
		requireEdited(t, stream, id, "unseen")
		users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
		requireGone(t, stream, id)
		edit(users[1], sentinel, "two")
		requireEdited(t, stream, sentinel, "two")
	})
}

func TestAWatcherHearsWhenTheAudienceChanges(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(3)
		id := post(users[1], "first")
		const audience = `subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { tweet { audience content } } }`
		own, listed := users[1].Subscribe(transport, audience, vars{"ids": []string{id}}),
			users[2].Subscribe(transport, audience, vars{"ids": []string{id}})
		users[1].Restrict(id, "2")
		assert.Equal(t, "SET_BY_CALLER", own.Next().Get("tweetChanged.tweet.audience").Str)
		assert.Equal(t, "SET_BY_OTHER", listed.Next().Get("tweetChanged.tweet.audience").Str)

		// Who else is on the list is no news for those who cannot read it.
		users[1].Restrict(id, "2", "3")
		edit(users[1], id, "second")
		assert.Equal(t, "second", listed.Next().Get("tweetChanged.tweet.content").Str)
	})
}

func TestHiddenAndMissingTweetsAreGoneFromTheStart(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(2)
		ids := []string{post(users[1], "visible"), postFor(users[1], "hidden"), uuid.NewString(), "malformed"}
		stream := users[2].Subscribe(transport, changed, vars{"ids": ids})
		for _, id := range ids[1:] {
			requireGone(t, stream, id)
		}
	})
}

func TestAWatcherTakesAtMost200IDs(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		node := apptest.Start(t)
		ids := slices.Repeat([]string{"x"}, 201)
		requireGone(t, node.Subscribe(transport, changed, vars{"ids": ids[:200]}), "x")
		refusal := node.Subscribe(transport, changed, vars{"ids": ids}).Fails("BAD_USER_INPUT")
		assert.Equal(t, "ids", refusal.Get("extensions.field").Str)
	})
}
