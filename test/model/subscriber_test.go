package model_test

import (
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

const addedSubscription = `subscription { tweetAdded { id } }`

var subscriberCases = []string{"a subscriber is sent a restricted tweet", "a subscriber is not sent a hidden tweet"}

// subscriber must be sent exactly the new tweets that they may view and do not mute, and a footprint only as it is
// published.
type subscriber struct {
	observer
	stream *apptest.Stream
}

// subscribe has a few viewers listen on a node, over each transport, until it restarts.
func (s *stage) subscribe(node int) {
	for i, viewer := range sample(s.dice, s.everyone(), 3) {
		transport := apptest.Transports[i%len(apptest.Transports)]
		stream := s.client(viewer, node).Subscribe(transport, addedSubscription, nil)
		s.subscribers[node] = append(s.subscribers[node], subscriber{s.observer(viewer, node), stream})
	}
}

// unsubscribe ends the subscriptions that fit.
func (s *stage) unsubscribe(fits func(subscriber) bool) {
	for _, sub := range where(s.allSubscribers(), fits) {
		sub.stream.Close()
		s.subscribers[sub.node] = slices.DeleteFunc(s.subscribers[sub.node], fits)
	}
}

// compareDeliveries must come before the next change, since access is checked when a tweet is delivered.
func (s *stage) compareDeliveries(added *model.Tweet) {
	passedOver := false
	for _, sub := range s.allSubscribers() {
		visible, muted := s.world.Can(sub.viewer, model.View, added), s.world.Shuns(sub.viewer, model.Mute, added.Author)
		s.cover("a subscriber is not sent a muted person's tweet", !added.Draft && visible && muted)
		if !added.Draft && visible && !muted {
			sub.receives(added.ID)
			s.cover("a subscriber is sent a restricted tweet", added.Source(model.View) != nil)
		} else {
			passedOver = true
		}
	}
	if passedOver {
		s.requireNoDeliveries()
		s.cover("a subscriber is not sent a hidden tweet", true)
	}
}

// requireNoDeliveries posts a public marker, which must be the next that everyone is sent, and takes it away again.
// Tweets come in order, so this needs no wait.
func (s *stage) requireNoDeliveries() {
	node := s.anyNode()
	marker := s.send(s.extras[0], node, model.NewTweet{Text: model.Text{Content: "marker"}}).id()
	for _, sub := range s.allSubscribers() {
		sub.receives(model.TweetID(marker))
	}
	s.client(s.extras[0], node).Do(removeTweetMutation, object{"id": marker})
}

func (s *stage) allSubscribers() []subscriber { return slices.Concat(s.subscribers[:]...) }

func (sub subscriber) receives(id model.TweetID) {
	sub.t.Helper()
	// Any request brings a node up to date. Without Redis it would otherwise wait for its next poll.
	sub.nodes[sub.node].Do(`{ __typename }`, nil)
	got := sub.stream.Next().Get("tweetAdded.id").String()
	require.Equal(sub.t, id, model.TweetID(got), "what user %d was sent by node %d", sub.viewer, sub.node)
}
