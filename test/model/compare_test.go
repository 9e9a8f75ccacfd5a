package model_test

import (
	"cmp"
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

// depth is how many things a comparison reads one by one. Timelines are read whole at any depth.
type depth struct{ tweets, groups, filters int }

var (
	// thorough reaches every tweet and group of a small world.
	thorough = depth{tweets: 300, groups: 30, filters: 5}
	// sampled is for worlds of thousands.
	sampled = depth{tweets: 40, groups: 8, filters: 2}
)

// compareEverything makes every comparison for the cast and for someone signed out, each on either node.
func (s *stage) compareEverything(d depth) { s.compareFor(s.everyone(), d) }

func (s *stage) compareFor(viewers []model.UserID, d depth) {
	s.record("compare everything")
	removed := where(s.made, func(tweet *model.Tweet) bool { return s.world.Tweet(tweet.ID) == nil })
	tweets := slices.Concat(sample(s.dice, s.world.Tweets, d.tweets), sample(s.dice, removed, 10), neverMade)
	groups := slices.Concat(
		sample(s.dice, s.world.Undeleted(s.world.GroupIDs()), d.groups), sample(s.dice, s.world.GroupIDs(), 3))

	node := s.anyNode()
	for _, viewer := range viewers {
		node = s.nodeAfter(node)
		o := s.observer(viewer, node)
		o.compareTimelines(d.filters)
		o.compareTweets(tweets)
		o.compareAccess(tweets)
		o.compareGroups(groups)
	}
}

type rights struct{ view, edit, reply bool }

// sight is all that one viewer has a right to.
type sight struct {
	rights map[*model.Tweet]rights
	groups []model.GroupID
}

func (s *stage) sightOf(viewer model.UserID) sight {
	seen := sight{
		rights: make(map[*model.Tweet]rights, len(s.world.Tweets)),
		groups: s.world.Listed(viewer, s.world.GroupIDs()),
	}
	for _, tweet := range s.world.Tweets {
		if s.world.Can(viewer, model.View, tweet) {
			seen.rights[tweet] = rights{true, s.world.Can(viewer, model.Edit, tweet), s.world.CanReply(viewer, tweet)}
		}
	}
	return seen
}

// checked makes a change and straight away, on the other node, compares what it touched: for the actor, for a
// bystander, and for everyone whose rights it changed.
func (s *stage) checked(makeChange func() change) change {
	before := each(s.everyone(), s.sightOf)
	c := makeChange() // it may put a newcomer in someone's place
	s.compareImages(c)
	bystander := pick(s.dice, s.everyone())
	for i, viewer := range s.everyone() {
		was, now := before[i], s.sightOf(viewer)
		tweets := where(s.made, func(tweet *model.Tweet) bool { return was.rights[tweet] != now.rights[tweet] })
		groups := where(s.world.GroupIDs(), func(id model.GroupID) bool {
			return slices.Contains(was.groups, id) != slices.Contains(now.groups, id)
		})
		if len(tweets)+len(groups) > 0 || viewer == c.actor || viewer == bystander {
			elsewhere := s.observer(viewer, s.nodeAfter(c.node))
			elsewhere.compareTouched(c, sample(s.dice, tweets, 3), sample(s.dice, groups, 3))
		}
	}
	return c
}

func (o observer) compareTouched(c change, tweets []*model.Tweet, groups []model.GroupID) {
	if c.tweet != nil && !slices.Contains(tweets, c.tweet) {
		tweets = append(tweets, c.tweet)
	}
	if c.group != 0 && !slices.Contains(groups, c.group) {
		groups = append(groups, c.group)
	}
	questions := append(each(groups, o.aboutGroup), o.aboutFeed(cmp.Or(c.feed, pick(o.dice, model.FeedKinds))))
	if c.ok() {
		questions = append(questions, each(c.users, o.aboutUser)...)
	}
	if tweet := pick(o.dice, tweets); tweet != nil {
		if tweet.Parent != nil {
			tweets = append(tweets, tweet.Parent)
		}
		filter := maybe(o.dice, 50, o.anyFilter(tweet))
		questions = slices.Concat(questions, o.aboutTweets(tweets), o.aboutAccess(tweet))
		questions = append(questions, o.timeline(filter).pageAround(tweet))
		if tweet.Author != model.Nobody && o.chance(25) {
			questions = append(questions, o.aboutUser(tweet.Author))
		}
	}
	o.ask(append(questions, o.aboutTouchedStories(c, tweets)...)...)
}
