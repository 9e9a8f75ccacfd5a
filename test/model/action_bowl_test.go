package model_test

import "github.com/pharos-server/pharos/test/model"

var bowlActions = []action{
	{
		name: "react", weight: 6, play: (*stage).playReact, refusals: notFound,
		cases: []string{"a reaction is replaced", "a reaction is taken back"},
	},
	{name: "give a bowl", weight: 7, play: (*stage).playBowl, refusals: orBadInput},
	{
		name: "push or unpush", weight: 7, play: (*stage).playPush, refusals: orBadInput,
		cases: []string{"a push is repeated", "a push is taken back"},
	},
	{
		name: "accept or unaccept", weight: 4, play: (*stage).playAccept, refusals: orBadInput,
		cases: []string{"a bowl is accepted no more"},
	},
}

// anyResponder is someone who can view the tweet, and often one who has responded to it already.
func (s *stage) anyResponder(tweet *model.Tweet, has func(model.UserID) bool) model.UserID {
	if again := where(s.cast, has); len(again) > 0 && s.chance(45) {
		return pick(s.dice, again)
	}
	return s.anyActor(s.holdersOf(model.View, tweet)...)
}

func (s *stage) playReact() change {
	tweet := s.anyTweet()
	if s.chance(60) {
		tweet = s.anyThat(func(tweet *model.Tweet) bool { return reactionCounts(tweet)["total"] != 0 })
	}
	actor := s.anyResponder(tweet, func(user model.UserID) bool { return tweet.ReactionOf(user) != model.NoReaction })
	was, reaction := tweet.ReactionOf(actor), maybe(s.dice, 75, pick(s.dice, model.Reactions))
	c := s.react(actor, tweet, reaction)
	changed := c.ok() && was != model.NoReaction && was != reaction
	s.cover("a reaction is replaced", changed && reaction != model.NoReaction)
	s.cover("a reaction is taken back", changed && reaction == model.NoReaction)
	return c
}

func (s *stage) playBowl() change {
	footprint := s.anyThat(isPublishedFootprint)
	if s.chance(40) {
		footprint = s.anyAdvised()
	}
	actor := s.anyActor(s.holdersOf(model.View, footprint)...)
	return s.createBowl(actor, model.NewTweet{
		Text: model.Text{Content: s.anyText().Content}, Parent: footprint.ID,
		Permissions: maybe(s.dice, 60, s.anyPermissions(actor)),
	})
}

func (s *stage) playPush() change {
	bowl := s.anyThat(isBowl)
	if s.chance(40) {
		bowl = s.anyThat(func(tweet *model.Tweet) bool { return tweet.Count(model.Pushed) > 0 })
	}
	actor, on := s.anyResponder(bowl, func(user model.UserID) bool { return bowl.Has(user, model.Pushed) }), s.chance(72)
	had := bowl.Has(actor, model.Pushed)
	c := s.setPushed(actor, bowl, on)
	s.cover("a push is repeated", c.ok() && had && on)
	s.cover("a push is taken back", c.ok() && had && !on)
	return c
}

func (s *stage) playAccept() change {
	bowl, on := s.anyThat(isBowl), s.chance(65)
	if !on {
		bowl = s.anyThat((*model.Tweet).Accepted)
	}
	was := bowl.Accepted()
	c := s.setAccepted(s.anyActor(bowl.Lineage()[0].Author), bowl, on)
	s.cover("a bowl is accepted no more", was && !bowl.Accepted())
	return c
}
