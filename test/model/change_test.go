package model_test

import (
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

// change is a mutation that both the site and the model were given, and on whose outcome they agreed.
type change struct {
	actor   model.UserID
	node    int
	outcome model.Outcome
	// result is the value of the mutation's one field.
	result gjson.Result
	// tweet and group are what it was aimed at, or made. Either may be none.
	tweet *model.Tweet
	group model.GroupID
	// users and feed are the profiles and the feed that it bears on most, if any.
	users []model.UserID
	feed  model.FeedKind
	// author is a user whose card or profile it changed, if any.
	author model.UserID
	// story is set if it bears on what storyFragment reads, and published if it turned a draft into a tweet.
	story, published bool
}

func (c change) ok() bool { return c.outcome == model.OK }

// mutate sends a mutation to either node, and then has the model predict the outcome. The model is shown the result
// only for what the server chooses: a new tweet's id and time.
func (s *stage) mutate(
	actor model.UserID, query string, vars object, predict func(result gjson.Result) model.Outcome,
) change {
	s.t.Helper()
	c := change{actor: actor, node: s.anyNode()}
	response := s.client(actor, c.node).Send(query, vars)
	c.result = response.Get("data.*")
	c.outcome = predict(c.result)

	name, _, _ := strings.Cut(strings.TrimPrefix(query, "mutation "), "(")
	s.record("user %d on node %d: %s %s -> %s %s",
		actor, c.node, name, s.encode(vars), c.result.Get("id"), response.Code())
	require.Equal(s.t, c.outcome, model.Outcome(response.Code()), response.Body)
	return c
}

// returns checks the result of a change that succeeded.
func (s *stage) returns(c change, want func() any) change {
	s.t.Helper()
	if c.ok() {
		s.requireJSON(want(), c.result.Raw, "the result of the last step")
	}
	return c
}

// must is for scripted changes, which would test nothing if both sides refused them.
func (s *stage) must(c change) change {
	s.t.Helper()
	require.Equal(s.t, model.OK, c.outcome)
	return c
}

func isTrue() any { return true }
