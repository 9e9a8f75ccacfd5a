package model_test

import "github.com/pharos-server/pharos/test/model"

var tweetActions = []action{
	{name: "post", weight: 4, play: (*stage).playPost},
	{name: "reply", weight: 14, play: (*stage).playReply, refusals: orBadInput},
	{
		name: "edit", weight: 12, play: (*stage).playEdit,
		refusals: []model.Outcome{model.NotFound, model.Forbidden, model.BadInput, model.Conflict},
		cases:    []string{"an editor edits another's tweet", "an edit changes nothing", "an edit expects a version"},
	},
	{
		name: "restore", weight: 5, play: (*stage).playRestore,
		refusals: []model.Outcome{model.NotFound, model.Forbidden, model.Conflict},
		cases:    []string{"a restore makes a version"},
	},
	{
		name: "remove", weight: 7, play: (*stage).playRemove, refusals: notFoundOrForbidden,
		cases: []string{
			"a thread is removed", "an administrator removes", "an administrator cannot see", "a detached reply is removed",
			"a placeholder goes with its last reply",
		},
	},
}

func (s *stage) anyNewTweet(actor model.UserID) model.NewTweet {
	tweet := model.NewTweet{Text: s.anyText(), Permissions: s.misspoken(s.anyGrant(actor)), Claimed: s.anyClaim(actor)}
	if s.chance(6) {
		tweet.Content = " "
	}
	return tweet
}

func (s *stage) playPost() change {
	actor := s.anyActor()
	return s.createTweet(actor, s.anyNewTweet(actor))
}

func (s *stage) playReply() change {
	parent := s.anyTweet()
	actor := s.anyActor(s.holdersOf(model.View, parent)...)
	reply := s.anyNewTweet(actor)
	reply.Parent, reply.Permissions = parent.ID, maybe(s.dice, 50, reply.Permissions)
	return s.createTweet(actor, reply)
}

// anyExpectation is left out, right, or stale.
func (s *stage) anyExpectation(tweet *model.Tweet) int {
	now := tweet.Version()
	return pick(s.dice, []int{model.AnyVersion, model.AnyVersion, now, now, now - 1, now + 1})
}

func (s *stage) playEdit() change {
	tweet := s.anyTweet()
	before, expected := tweet.Version(), s.anyExpectation(tweet)
	c := s.editTweet(s.anyActor(s.holdersOf(model.Edit, tweet)...), tweet, s.anyPatch(), expected)
	s.cover("an editor edits another's tweet", tweet.Version() > before && c.actor != tweet.Author)
	s.cover("an edit changes nothing", c.ok() && tweet.Version() == before)
	s.cover("an edit expects a version", c.ok() && expected != model.AnyVersion)
	return c
}

func (s *stage) playRestore() change {
	edited := where(s.world.Tweets, func(tweet *model.Tweet) bool { return tweet.Version() > 1 })
	tweet := pick(s.dice, append(edited, s.anyTweet()))
	before := tweet.Version()
	c := s.restoreRevision(s.anyActor(tweet.Author), tweet, 1+s.IntN(before+1), s.anyExpectation(tweet))
	s.cover("a restore makes a version", tweet.Version() > before)
	return c
}

func (s *stage) playRemove() change {
	tweet := s.anyTweet()
	if s.chance(25) {
		tweet = s.anyThat(func(t *model.Tweet) bool { return t.Detached || t.Parent != nil && t.Parent.Placeholder })
	}
	existed, parent := s.world.Tweet(tweet.ID) != nil, s.world.Tweet(idOf(tweet.Parent))
	c := s.removeTweet(s.anyActor(tweet.Author, tweet.Author, admin), tweet)
	s.cover("a thread is removed", c.ok() && tweet.HasReplies())
	s.cover("a detached reply is removed", c.ok() && tweet.Detached)
	s.cover("a placeholder goes with its last reply", parent != nil && s.world.Tweet(parent.ID) == nil)
	s.cover("an administrator removes", c.ok() && c.actor != tweet.Author)
	s.cover("an administrator cannot see", existed && c.actor == admin && c.outcome == model.NotFound)
	return c
}
