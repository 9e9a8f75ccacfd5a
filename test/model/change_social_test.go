package model_test

import (
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

const trackMutation = `mutation Track($events: [TrackEvent!]!) { trackTweets(events: $events) }`

// toggle is the name of a mutation, or of the one that takes it back.
func toggle(name string, on bool) string {
	if on {
		return name
	}
	return "un" + name
}

func (s *stage) setFollowing(actor, user model.UserID, on bool) change {
	name := toggle("followUser", on)
	mutation := `mutation ` + name + `($id: ID!) { ` + name + `(id: $id) { ...User } }` + userFragment
	c := s.mutate(actor, mutation, object{"id": user}, func(gjson.Result) model.Outcome {
		return s.world.SetFollowing(actor, user, on)
	})
	c.users, c.feed = []model.UserID{actor, user}, model.Following
	return s.returns(c, func() any { return s.observer(actor, c.node).user(user) })
}

var markMutations = map[model.Mark]string{model.Liked: "likeTweet", model.Favorited: "favoriteTweet"}

func (s *stage) setMark(actor model.UserID, tweet *model.Tweet, mark model.Mark, on bool) change {
	c := s.mutateByID(actor, tweet, toggle(markMutations[mark], on), s.world.SetMark(actor, tweet.ID, mark, on))
	c.feed = model.Favorites
	return c
}

// track brings each of the tweets to any state.
func (s *stage) track(actor model.UserID, tweets []*model.Tweet) change {
	events := each(tweets, func(tweet *model.Tweet) model.Event {
		return model.Event{Tweet: tweet.ID, State: pick(s.dice, model.States)}
	})
	vars := object{"events": each(events, func(e model.Event) any {
		return object{"tweetId": e.Tweet, "state": e.State}
	})}
	c := s.mutateTweet(actor, pick(s.dice, tweets), trackMutation, vars, s.world.Track(actor, events))
	c.feed = model.History
	return s.returns(c, isTrue)
}
