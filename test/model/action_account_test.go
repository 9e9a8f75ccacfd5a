package model_test

import (
	"slices"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

var accountActions = []action{
	{name: "change a user name", weight: 3, play: (*stage).playRenameUser},
	{name: "delete an account", weight: 2, play: (*stage).playDeleteAccount, refusals: []model.Outcome{model.Forbidden}},
}

func (s *stage) playRenameUser() change {
	const mutation = `mutation Name($name: String!) { updateProfile(input: {userName: $name}) { userName } }`
	actor := s.anyActor()
	name := pick(s.dice, where(namesOf(actor), func(name string) bool { return name != s.world.Name(actor) }))
	c := s.mutate(actor, mutation, object{"name": name}, func(gjson.Result) model.Outcome { return s.world.Rename(actor, name) })
	s.observer(actor, s.nodeAfter(c.node)).compareMentions(s.world.Tweets)
	return s.returns(c, func() any { return object{"userName": name} })
}

// playDeleteAccount often fails, since each success takes much of the world away.
func (s *stage) playDeleteAccount() change {
	return s.deleteAccount(pick(s.dice, []model.UserID{model.Nobody, admin, pick(s.dice, s.cast)}))
}

// deleteAccount puts a newcomer in the person's place in the cast.
func (s *stage) deleteAccount(actor model.UserID) change {
	c := s.mutate(actor, `mutation Quit { deleteAccount }`, nil, func(gjson.Result) model.Outcome {
		return s.world.DeleteAccount(actor)
	})
	if !c.ok() {
		return c
	}
	s.unsubscribe(func(sub subscriber) bool { return sub.viewer == actor })
	s.imageURLs = where(s.imageURLs, func(u *imageURL) bool { return u.holder != actor })
	require.Equal(s.t, string(model.Unauthenticated), s.client(actor, s.nodeAfter(c.node)).Send(`{ me { id } }`, nil).Code())

	s.world.Users++
	s.nodes[0].Import(verifiedUser(s.world.Users))
	s.clients = append(s.clients, s.nodes[0].As(int64(s.world.Users)))
	s.cast[slices.Index(s.cast, actor)] = s.world.Users
	c.users = []model.UserID{actor}
	return s.returns(c, isTrue)
}
