package model_test

import "github.com/pharos-server/pharos/test/model"

const (
	feedQuery = `query($kind: FeedKind!, $limit: Int!, $after: String) {
		feed(kind: $kind, limit: $limit, after: $after) { nodes { id feedReason } ` + pageFields + ` } }`
	feedTopQuery = `query($kind: FeedKind!) { feed(kind: $kind, limit: 3) { nodes { id } hasNextPage } }`
)

// socialCases are what the comparisons of a full run must come across.
var socialCases = []string{
	"a long FOLLOWING", "a long HISTORY", "a long FAVORITES", "a thread starts below a hidden tweet",
	"SCORE", "RECENT", "FIRST_SHOWING", "FOLLOWED", "SEEN",
}

// compareSocial reads profiles, storybooks, every feed and a few threads, for each viewer on either node.
func (s *stage) compareSocial(viewers []model.UserID) {
	s.record("compare profiles, feeds and threads")
	node := s.anyNode()
	for _, viewer := range viewers {
		node = s.nodeAfter(node)
		o := s.observer(viewer, node)
		o.compareUsers()
		o.compareStorybooks()
		for _, kind := range model.FeedKinds {
			o.compareFeed(kind)
		}
		o.compareRecommended()
		for range 4 {
			o.compareThread(s.anyTweet())
		}
	}
}

func (o observer) aboutFeed(kind model.FeedKind) question {
	tweets, outcome := o.world.Feed(o.viewer, kind)
	want := pageOf(tweets, shortPage, tweetWithID)
	return question{query: feedTopQuery, vars: object{"kind": kind}, want: want, outcome: outcome}
}

func (o observer) compareFeed(kind model.FeedKind) {
	tweets, outcome := o.world.Feed(o.viewer, kind)
	if outcome != model.OK {
		o.ask(o.aboutFeed(kind))
		return
	}
	o.cover("a long "+string(kind), len(tweets) > 4)
	pagedList[*model.Tweet]{
		query: feedQuery, vars: object{"kind": kind}, path: "feed", items: tweets,
		render: func(tweet *model.Tweet) any { return object{"id": tweet.ID, "feedReason": nil} },
	}.walk(o, o.paceFor(len(tweets)))
}
