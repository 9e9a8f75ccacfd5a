package model_test

import (
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var (
	notFoundOrForbidden = []model.Outcome{model.NotFound, model.Forbidden}
	orBadInput          = []model.Outcome{model.NotFound, model.Forbidden, model.BadInput}
)

var groupActions = []action{
	{
		name: "create a group", weight: 4, play: (*stage).playCreateGroup, refusals: orBadInput,
		cases: []string{"a group is made inside another"},
	},
	{name: "add members", weight: 6, play: (*stage).playAddMembers, refusals: notFoundOrForbidden},
	{name: "nest a group", weight: 6, play: (*stage).playNest, refusals: orBadInput, cases: []string{"a long cycle"}},
	{name: "remove members", weight: 6, play: (*stage).playRemoveMembers, refusals: notFoundOrForbidden},
	{name: "leave a group", weight: 5, play: (*stage).playLeave, refusals: notFoundOrForbidden},
	{name: "rename a group", weight: 4, play: (*stage).playRename, refusals: orBadInput},
	{name: "hand a group over", weight: 4, play: (*stage).playHandOver, refusals: orBadInput},
	{name: "delete a group", weight: 5, play: (*stage).playRemoveGroup, refusals: notFoundOrForbidden},
}

// enoughGroups keeps groups few, so that each is named by many tweets and a change to it matters.
const enoughGroups = 10

func (d dice) anyGroupName() string { return maybe(d, 85, fmt.Sprint("Group ", d.IntN(100))) }

func (s *stage) playCreateGroup() change {
	parent := s.anyGroup()
	actor := s.anyActor(parent.Creator)
	group := model.NewGroup{
		Name: s.anyGroupName(), Holds: s.spoiled(s.anyList(actor)),
		Parent: maybe(s.dice, 40, parent.ID), Claimed: s.anyClaim(actor),
	}
	c := s.createGroup(actor, group)
	s.cover("a group is made inside another", c.ok() && group.Parent != 0)
	return c
}

func (s *stage) playAddMembers() change {
	group := s.anyGroup()
	return s.addMembers(s.anyActor(group.Creator), group.ID, s.spoiled(users(few(s.dice, cast, 2)...)))
}

func (s *stage) playNest() change {
	holder := s.anyGroup()
	inner := pick(s.dice, append(s.world.Readable(holder.Creator, s.world.GroupIDs()), s.anyGroup().ID))
	c := s.addMembers(s.anyActor(holder.Creator), holder.ID, groups(inner))
	if c.outcome == model.BadInput {
		s.cover("a long cycle", inner != holder.ID && !slices.Contains(s.world.Group(inner).Holds.Groups, holder.ID))
	}
	return c
}

func (s *stage) playRemoveMembers() change {
	group := s.anyGroup()
	members := model.List{Users: few(s.dice, group.Holds.Users, 2), Groups: few(s.dice, group.Holds.Groups, 2)}
	return s.removeMembers(s.anyActor(group.Creator), group.ID, s.spoiled(members))
}

func (s *stage) playLeave() change {
	group := s.anyGroup()
	return s.leaveGroup(s.anyActor(s.world.Members(group.ID)...), group.ID)
}

func (s *stage) playRename() change {
	group := s.anyGroup()
	return s.renameGroup(s.anyActor(group.Creator), group.ID, s.anyGroupName())
}

func (s *stage) playHandOver() change {
	group := s.anyGroup()
	heir := pick(s.dice, slices.Concat(s.world.Members(group.ID), []model.UserID{pick(s.dice, cast), unknownUser}))
	return s.handOverGroup(s.anyActor(group.Creator), group.ID, heir)
}

func (s *stage) playRemoveGroup() change {
	group := s.anyGroup()
	if len(s.world.Undeleted(s.world.GroupIDs())) <= enoughGroups {
		return s.removeGroup(pick(s.dice, everyone), group.ID)
	}
	return s.removeGroup(s.anyActor(group.Creator), group.ID)
}
