package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var notFound = []model.Outcome{model.NotFound}

var socialActions = []action{
	{
		name: "follow or unfollow", weight: 7, play: (*stage).playFollow,
		refusals: []model.Outcome{model.NotFound, model.BadInput},
		cases:    []string{"a follow ends", "a follow is repeated"},
	},
	{
		name: "like or save", weight: 12, play: (*stage).playMark, refusals: notFound,
		cases: []string{"LIKED again", "FAVORITED again"},
	},
	{
		name: "unlike or unsave", weight: 5, play: (*stage).playUnmark, refusals: notFound,
		cases: []string{"LIKED no more", "FAVORITED no more"},
	},
	{
		name: "track", weight: 9, play: (*stage).playTrack, refusals: []model.Outcome{model.BadInput},
		cases: []string{"a hidden tweet is tracked", "a missing tweet is tracked"},
	},
}

func (s *stage) playFollow() change {
	actor, on := s.anyActor(), s.chance(60)
	user := pick(s.dice, append(slices.Clone(s.cast), s.anyStranger()))
	was := s.world.Follows(actor, user)
	s.cover("a follow ends", was && !on)
	s.cover("a follow is repeated", was && on)
	return s.setFollowing(actor, user, on)
}

func (d dice) anyMark() model.Mark { return pick(d, []model.Mark{model.Liked, model.Favorited}) }

// anyMarked is a tweet on which the user has made the mark, if there is one. It may be hidden from them by now.
func (s *stage) anyMarked(user model.UserID, mark model.Mark) *model.Tweet {
	marked := where(s.world.Tweets, func(tweet *model.Tweet) bool { return tweet.Has(user, mark) })
	return pick(s.dice, append(marked, s.anyTweet()))
}

func (s *stage) playMark() change {
	tweet, mark := s.anyTweet(), s.anyMark()
	actor := s.anyActor(s.holdersOf(model.View, tweet)...)
	if s.chance(15) {
		tweet = s.anyMarked(actor, mark)
	}
	had := tweet.Has(actor, mark)
	c := s.setMark(actor, tweet, mark, true)
	s.cover(string(mark)+" again", c.ok() && had)
	return c
}

func (s *stage) playUnmark() change {
	actor, mark := s.anyActor(), s.anyMark()
	tweet := s.anyMarked(actor, mark)
	had := tweet.Has(actor, mark)
	c := s.setMark(actor, tweet, mark, false)
	s.cover(string(mark)+" no more", c.ok() && had)
	return c
}

func (s *stage) playTrack() change {
	actor := s.anyActor()
	tweets := make([]*model.Tweet, s.IntN(8))
	for i := range tweets {
		tweets[i] = s.anyTweet()
	}
	if s.chance(10) {
		tweets = slices.Repeat([]*model.Tweet{s.anyTweet()}, model.MaxEvents+s.IntN(2))
	}
	c := s.track(actor, tweets)
	for _, tweet := range tweets {
		exists := s.world.Tweet(tweet.ID) != nil
		s.cover("a hidden tweet is tracked", c.ok() && exists && s.world.Visible(actor, tweet.ID) == nil)
		s.cover("a missing tweet is tracked", c.ok() && !exists)
	}
	return c
}
