package model_test

import (
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

const (
	createTweetMutation = `mutation Post($input: CreateTweetInput!) {
		createTweet(createTweetInput: $input) { ...Tweet } }` + tweetFragment
	editTweetMutation = `mutation Edit($id: ID!, $input: UpdateTweetInput!, $expected: Int) {
		updateTweet(id: $id, input: $input, expectedVersion: $expected) { ...Tweet } }` + tweetFragment
	restoreMutation = `mutation Restore($id: ID!, $version: Int!, $expected: Int) {
		restoreTweetRevision(id: $id, version: $version, expectedVersion: $expected) { ...Tweet } }` + tweetFragment
	setPermissionsMutation = `mutation SetPermissions($id: ID!, $input: UpdateTweetPermissions!) {
		setTweetPermissions(id: $id, input: $input) { ...Tweet } }` + tweetFragment
	updatePermissionsMutation = `mutation UpdatePermissions($id: ID!, $input: UpdateTweetPermissions!, $claimed: ID) {
		updateTweetPermissions(id: $id, input: $input, userId: $claimed) }`
	removeTweetMutation = `mutation Remove($id: ID!) { removeTweet(id: $id) }`
)

func (s *stage) createTweet(actor model.UserID, tweet model.NewTweet) change {
	vars := object{"input": tweetInput(tweet)}
	c := s.mutate(actor, createTweetMutation, vars, func(made gjson.Result) model.Outcome {
		return s.adopt(actor, tweet, made)
	})
	if c.ok() {
		c.tweet = s.made[len(s.made)-1]
	}
	return s.returnsTweet(c)
}

// adopt posts a tweet in the model, with the id and time that the server gave it.
func (s *stage) adopt(author model.UserID, tweet model.NewTweet, made gjson.Result) model.Outcome {
	tweet.ID, tweet.Time = model.TweetID(made.Get("id").String()), made.Get("createTime").Int()
	outcome := s.world.CreateTweet(author, tweet)
	if outcome == model.OK {
		s.made = append(s.made, s.world.Tweet(tweet.ID))
	}
	return outcome
}

// post is a scripted createTweet. The parent is nil for a root.
func (s *stage) post(author model.UserID, parent *model.Tweet, permissions model.Permissions) *model.Tweet {
	tweet := model.NewTweet{Text: s.anyText(), Parent: idOf(parent), Permissions: permissions}
	return s.must(s.createTweet(author, tweet)).tweet
}

func (s *stage) editTweet(actor model.UserID, tweet *model.Tweet, patch model.Patch, expectedVersion int) change {
	vars := object{"id": tweet.ID, "input": patchInput(patch), "expected": orNull(expectedVersion)}
	outcome := s.world.EditTweet(actor, tweet.ID, patch, expectedVersion)
	return s.returnsTweet(s.mutateTweet(actor, tweet, editTweetMutation, vars, outcome))
}

func (s *stage) restoreRevision(actor model.UserID, tweet *model.Tweet, version, expectedVersion int) change {
	vars := object{"id": tweet.ID, "version": version, "expected": orNull(expectedVersion)}
	outcome := s.world.RestoreRevision(actor, tweet.ID, version, expectedVersion)
	return s.returnsTweet(s.mutateTweet(actor, tweet, restoreMutation, vars, outcome))
}

func (s *stage) setPermissions(actor model.UserID, tweet *model.Tweet, permissions model.Permissions) change {
	vars := object{"id": tweet.ID, "input": permissionsInput(permissions)}
	outcome := s.world.SetPermissions(actor, tweet.ID, permissions)
	return s.returnsTweet(s.mutateTweet(actor, tweet, setPermissionsMutation, vars, outcome))
}

// updatePermissions is the form of setPermissions that takes a userId and answers true.
func (s *stage) updatePermissions(actor, claimed model.UserID, tweet *model.Tweet, wanted model.Permissions) change {
	vars := object{"id": tweet.ID, "input": permissionsInput(wanted), "claimed": orNull(claimed)}
	outcome := model.Claim(actor, claimed)
	if outcome == model.OK {
		outcome = s.world.SetPermissions(actor, tweet.ID, wanted)
	}
	return s.returns(s.mutateTweet(actor, tweet, updatePermissionsMutation, vars, outcome), isTrue)
}

func (s *stage) removeTweet(actor model.UserID, tweet *model.Tweet) change {
	outcome := s.world.RemoveTweet(actor, tweet.ID)
	return s.returns(s.mutateTweet(actor, tweet, removeTweetMutation, object{"id": tweet.ID}, outcome), isTrue)
}

// mutateByID sends a mutation that takes only an id, and gives the tweet.
func (s *stage) mutateByID(actor model.UserID, tweet *model.Tweet, name string, want model.Outcome) change {
	mutation := `mutation ` + name + `($id: ID!) { ` + name + `(id: $id) { ...Tweet } }` + tweetFragment
	return s.returnsTweet(s.mutateTweet(actor, tweet, mutation, object{"id": tweet.ID}, want))
}

func (s *stage) mutateTweet(
	actor model.UserID, tweet *model.Tweet, query string, vars object, want model.Outcome,
) change {
	c := s.mutate(actor, query, vars, func(gjson.Result) model.Outcome { return want })
	c.tweet = tweet
	return c
}

func (s *stage) returnsTweet(c change) change {
	return s.returns(c, func() any { return s.observer(c.actor, c.node).tweet(c.tweet.ID) })
}
