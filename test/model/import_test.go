package model_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

// newYear is a time in the past, at the start of an hour.
const newYear = 1767225600

const (
	hour = 3600
	year = 365 * 24 * hour
)

// importGroup adds a group to the model at once, and to the site at the next load.
func (s *stage) importGroup(creator model.UserID, name string, holds model.List) model.GroupID {
	group := model.NewGroup{Name: name, Holds: holds}
	id := s.world.StoreGroup(creator, group)
	line := groupInput(group)
	line["type"], line["id"], line["creatorId"], line["createdAt"] = "group", id, creator, newYear
	s.unloaded = append(s.unloaded, string(s.encode(line)))
	return id
}

// importTweet adds a tweet to the model at once, and to the site at the next load. Its id is random, so that no order
// can rest on it.
func (s *stage) importTweet(author model.UserID, tweet model.NewTweet) *model.Tweet {
	tweet.ID = model.TweetID(fmt.Sprintf("%08x-0000-4000-8000-%012x", s.Uint32(), s.Uint64()>>16))
	tweet.Content = cmp.Or(tweet.Content, "imported")
	line := tweetInput(tweet)
	delete(line["permissions"].(object), "keepAudience")
	line["type"], line["id"], line["authorId"], line["createTime"] = "tweet", tweet.ID, author, tweet.Time
	s.unloaded = append(s.unloaded, string(s.encode(line)))
	stored := s.world.StoreTweet(author, tweet)
	s.made = append(s.made, stored)
	return stored
}

// importReply adds a reply that inherits, up to ten minutes after its parent.
func (s *stage) importReply(author model.UserID, parent *model.Tweet) *model.Tweet {
	reply := model.NewTweet{Text: s.anyText(), Parent: parent.ID, Time: parent.Time + s.Int64N(600)}
	return s.importTweet(author, reply)
}

// importCommunity adds some nested groups, and a random tweet or reply at each of the times that the clock gives.
func (s *stage) importCommunity(tweets int, clock func() int64) {
	for _, creator := range s.cast {
		holds := model.List{Users: few(s.dice, s.cast, 3), Groups: few(s.dice, s.world.GroupIDs(), 1)}
		s.importGroup(creator, "Imported", holds)
	}
	for range tweets {
		author := pick(s.dice, s.cast)
		s.importTweet(author, model.NewTweet{
			Text: s.anyText(), Permissions: s.anyPermissions(author), Time: clock(),
			Parent: maybe(s.dice, 60, idOf(pick(s.dice, last(20, s.made)))),
		})
	}
}

func (s *stage) load() {
	s.record("import %d lines", len(s.unloaded))
	s.nodes[0].Import(s.unloaded...)
	s.unloaded = nil
}

// move exports the site, and goes on with a new one that has imported the file. No answer may change.
func (s *stage) move() {
	s.record("export and import")
	var file strings.Builder
	_, err := s.nodes[s.anyNode()].App.Exporter.Export(s.t.Context(), &file)
	require.NoError(s.t, err)
	s.unsubscribe(func(subscriber) bool { return true })

	s.site = apptest.NewSite(s.t)
	s.site.Server.Worker = false
	for node := range s.nodes {
		s.nodes[node].Stop()
		s.start(node)
	}
	s.nodes[0].Import(file.String())
	s.clients[model.Nobody] = s.nodes[0].Client
	for _, user := range slices.Concat(s.cast, first(1, s.extras)) {
		s.clients[user] = s.nodes[0].As(int64(user))
	}
	s.world.Export()
	s.imageURLs = nil
	for node := range s.nodes {
		s.subscribe(node)
	}
}
