package model_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

func TestNestingsAtOnceCannotCloseACycle(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	for round := range rounds {
		// Each group is to hold the next, and the last the first: all but one of them can.
		ring := make([]model.GroupID, 2+round%2)
		for i := range ring {
			ring[i] = s.must(s.createGroup(ada, model.NewGroup{Name: "Ring", Holds: users(s.cast[1+i])})).group
		}
		next := func(i int) model.List { return groups(ring[(i+1)%len(ring)]) }
		responses := s.atOnce(len(ring), func(i, node int) apptest.Response {
			return s.client(ada, node).Send(addMembersMutation, object{"id": ring[i], "groups": next(i).Groups})
		})

		loser := slices.IndexFunc(responses, func(r apptest.Response) bool { return r.Code() != "" })
		require.GreaterOrEqual(t, loser, 0, "a cycle was closed")
		for turn := range ring {
			i := (loser + 1 + turn) % len(ring)
			require.Equal(t, s.world.AddMembers(ada, ring[i], next(i)), model.Outcome(responses[i].Code()))
		}
	}
	s.compareEverything(thorough)
}

func TestFirstUsesOfAHashtagAtOnce(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	for round := range rounds {
		filter := model.Filter{Hashtag: fmt.Sprint("#new", round)}
		compare := func() {
			for node := range s.nodes {
				s.observer(model.Nobody, node).timeline(filter).compare()
			}
		}
		compare()
		s.postAtOnce(ada, model.NewTweet{Text: model.Text{Content: "first! " + filter.Hashtag}})
		compare()
	}
}

func TestFirstUsesOfAListAtOnceShareIt(t *testing.T) {
	t.Parallel()
	s := newStage(t, rounds)
	for _, extra := range s.extras {
		s.postAtOnce(ada, model.NewTweet{Text: s.anyText(), Permissions: viewableBy(users(ada, extra))})
	}
	assert.Equal(t, rounds, s.nodes[0].App.DB.Client.AccessList.Query().CountX(t.Context()), "lists stored")
	named := s.must(s.createGroup(ada, model.NewGroup{Name: "First"}))
	assert.Equal(t, "1", named.result.Get("id").String(), "lists use up no group id")
	s.compareFor([]model.UserID{model.Nobody, ada, bob, s.extras[0]}, thorough)
}

func TestOneUserNameRegisteredAtOnce(t *testing.T) {
	t.Parallel()
	const (
		register = `mutation($input: RegisterInput!) { register(input: $input) { user { id userName } } }`
		byName   = `query($name: String!) { userByName(userName: $name) { id userName } }`
	)
	s := newStage(t, 0)
	for round := range rounds {
		spellings := each([]string{"grace", "grace", "Grace", "GRACE"}, func(name string) string {
			return fmt.Sprint(name, round)
		})
		responses := s.atOnce(len(spellings), func(i, node int) apptest.Response {
			email := fmt.Sprintf("%d.%d@example.org", round, i)
			input := object{"userName": spellings[i], "email": email, "password": "long enough"}
			return s.nodes[node].Send(register, object{"input": input})
		})
		winner := responses[s.soleWinner(responses, model.Conflict)].Get("data.register.user")
		for _, node := range s.nodes {
			assert.JSONEq(t, winner.Raw, node.Do(byName, object{"name": spellings[0]}).Get("userByName").Raw)
		}
	}
}

func TestEditsAtOnce(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	tweet := s.post(ada, nil, editableBy(users(s.cast...)))
	editAtOnce := func(expectedVersion int) (patches []model.Patch, responses []apptest.Response) {
		patches = each(s.cast, func(editor model.UserID) model.Patch {
			return model.Patch{Content: new(fmt.Sprintf("user %d after version %d", editor, tweet.Version()))}
		})
		return patches, s.atOnce(len(s.cast), func(i, node int) apptest.Response {
			vars := object{"id": tweet.ID, "input": patchInput(patches[i]), "expected": orNull(expectedVersion)}
			return s.client(s.cast[i], node).Send(editTweetMutation, vars)
		})
	}
	compare := func() {
		for node := range s.nodes {
			s.observer(ada, node).compareTweets(s.made)
		}
	}

	for range rounds {
		// Of those who expect one version, one wins.
		patches, responses := editAtOnce(tweet.Version())
		winner := s.soleWinner(responses, model.Conflict)
		require.Equal(t, model.OK, s.world.EditTweet(s.cast[winner], tweet.ID, patches[winner], tweet.Version()))
		compare()

		// Of those who expect none, each makes a version of their own.
		patches, responses = editAtOnce(model.AnyVersion)
		versions := each(responses, func(r apptest.Response) int { return int(r.Get("data.*.version").Int()) })
		for range s.cast {
			next := slices.Index(versions, tweet.Version()+1)
			require.GreaterOrEqual(t, next, 0, "version %d is not among %v", tweet.Version()+1, versions)
			require.Equal(t, model.OK, s.world.EditTweet(s.cast[next], tweet.ID, patches[next], model.AnyVersion))
		}
		compare()
	}
}
