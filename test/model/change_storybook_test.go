package model_test

import (
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

const (
	createFootprintMutation = `mutation Begin($input: FootprintInput!) {
		createFootprint(input: $input) { ...Story } }` + storyFragment
	updateFootprintMutation = `mutation Settings($id: ID!, $input: UpdateFootprintInput!, $expected: Int) {
		updateFootprint(id: $id, input: $input, expectedVersion: $expected) { ...Story } }` + storyFragment
	publishMutation = `mutation Publish($id: ID!) { publishFootprint(id: $id) { ...Story } }` + storyFragment
	reactMutation   = `mutation React($id: ID!, $reaction: Reaction!) {
		reactToTweet(id: $id, reaction: $reaction) { ...Story } }` + storyFragment
	createBowlMutation = `mutation Advise($input: BowlInput!) { createBowl(input: $input) { ...Story } }` + storyFragment
	updateCardMutation = `mutation Card($input: UpdateCardInput!) { updateCard(input: $input) { ...Card } }` + cardFragment
	profileMutation    = `mutation Profile($input: UpdateProfileInput!) {
		updateProfile(input: $input) { ...Author } }` + authorFragment
)

func (s *stage) createFootprint(actor model.UserID, tweet model.NewTweet, settings model.Settings) change {
	return s.create(actor, createFootprintMutation, footprintInput(tweet, settings), tweet,
		func(made model.NewTweet) model.Outcome { return s.world.CreateFootprint(actor, made, settings) })
}

func (s *stage) createBowl(actor model.UserID, bowl model.NewTweet) change {
	input := object{"footprintId": bowl.Parent, "content": bowl.Content, "permissions": permissionsInput(bowl.Permissions)}
	return s.create(actor, createBowlMutation, input, bowl,
		func(made model.NewTweet) model.Outcome { return s.world.CreateBowl(actor, made) })
}

// create sends a mutation that makes a tweet, and gives the model that tweet with the server's id and time.
func (s *stage) create(
	actor model.UserID, mutation string, input object, tweet model.NewTweet, predict func(model.NewTweet) model.Outcome,
) change {
	c := s.mutate(actor, mutation, object{"input": input}, func(made gjson.Result) model.Outcome {
		tweet.ID, tweet.Time = model.TweetID(made.Get("id").String()), made.Get("createTime").Int()
		return predict(tweet)
	})
	if c.ok() {
		c.tweet = s.world.Tweet(tweet.ID)
		s.made = append(s.made, c.tweet)
	}
	return s.returnsStory(c)
}

func (s *stage) updateFootprint(actor model.UserID, tweet *model.Tweet, settings model.Settings, expectedVersion int) change {
	vars := object{"id": tweet.ID, "input": settingsInput(settings), "expected": orNull(expectedVersion)}
	outcome := s.world.UpdateFootprint(actor, tweet.ID, settings, expectedVersion)
	return s.returnsStory(s.mutateTweet(actor, tweet, updateFootprintMutation, vars, outcome))
}

func (s *stage) publish(actor model.UserID, tweet *model.Tweet) change {
	wasDraft, asked := tweet.Draft, time.Now().Unix()
	c := s.mutate(actor, publishMutation, object{"id": tweet.ID}, func(published gjson.Result) model.Outcome {
		return s.world.Publish(actor, tweet.ID, published.Get("createTime").Int())
	})
	c.tweet, c.published = tweet, c.ok() && wasDraft
	if c.published {
		require.GreaterOrEqual(s.t, tweet.Time, asked, "a footprint is posted when it is published")
	}
	return s.returnsStory(c)
}

func (s *stage) react(actor model.UserID, tweet *model.Tweet, reaction model.Mark) change {
	outcome := s.world.React(actor, tweet.ID, reaction)
	if reaction == model.NoReaction {
		return s.mutateStory(actor, tweet, "removeReaction", outcome)
	}
	return s.returnsStory(s.mutateTweet(actor, tweet, reactMutation, object{"id": tweet.ID, "reaction": reaction}, outcome))
}

func (s *stage) setPushed(actor model.UserID, bowl *model.Tweet, on bool) change {
	return s.mutateStory(actor, bowl, toggle("pushBowl", on), s.world.SetPushed(actor, bowl.ID, on))
}

func (s *stage) setAccepted(actor model.UserID, bowl *model.Tweet, on bool) change {
	return s.mutateStory(actor, bowl, toggle("acceptBowl", on), s.world.SetAccepted(actor, bowl.ID, on))
}

// mutateStory sends a mutation that takes only an id.
func (s *stage) mutateStory(actor model.UserID, tweet *model.Tweet, name string, want model.Outcome) change {
	mutation := `mutation ` + name + `($id: ID!) { ` + name + `(id: $id) { ...Story } }` + storyFragment
	return s.returnsStory(s.mutateTweet(actor, tweet, mutation, object{"id": tweet.ID}, want))
}

func (s *stage) returnsStory(c change) change {
	c.story = true
	return s.returns(c, func() any { return s.observer(c.actor, c.node).story(c.tweet.ID) })
}

func (s *stage) updateCard(actor model.UserID, patch model.CardPatch) change {
	random := patch.Slug == nil && s.world.Card(actor) == nil || patch.Slug != nil && *patch.Slug == ""
	c := s.mutate(actor, updateCardMutation, object{"input": cardInput(patch)}, func(card gjson.Result) model.Outcome {
		return s.world.UpdateCard(actor, patch, card.Get("slug").String())
	})
	if c.ok() {
		slug := s.world.Card(actor).Slug
		if random {
			require.NotContains(s.t, s.slugs, slug, "a random slug is new")
		}
		c.author, s.slugs = actor, append(s.slugs, slug)
	}
	return s.returns(c, func() any { return s.observer(actor, c.node).card(s.world.Card(actor)) })
}

func (s *stage) updateProfile(actor model.UserID, patch model.ProfilePatch) change {
	c := s.mutate(actor, profileMutation, object{"input": profileInput(patch)}, func(gjson.Result) model.Outcome {
		return s.world.UpdateProfile(actor, patch)
	})
	c.author = actor
	return s.returns(c, func() any { return s.observer(actor, c.node).author(actor) })
}
