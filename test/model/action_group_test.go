package model_test

import (
	"cmp"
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
	{name: "accept a group", weight: 2, play: (*stage).playAcceptGroup, refusals: notFound},
	{name: "assign an owner", weight: 4, play: (*stage).playAssignOwner, refusals: orBadInput},
	{name: "nest a group", weight: 6, play: (*stage).playNest, refusals: orBadInput, cases: []string{"a long cycle"}},
	{name: "remove members", weight: 6, play: (*stage).playRemoveMembers, refusals: notFoundOrForbidden},
	{
		name: "leave a group", weight: 5, play: (*stage).playLeave, refusals: notFoundOrForbidden,
		cases: []string{"a leaver cannot be added again", "a leaver who follows the owner is added again"},
	},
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
	return s.addMembers(s.anyActor(group.Creator), group.ID, s.spoiled(users(few(s.dice, s.cast, 2)...)))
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
	c := s.leaveGroup(s.anyActor(s.world.Members(group.ID)...), group.ID)
	if c.ok() && c.actor != group.Creator && s.world.HasAccount(group.Creator) && s.chance(60) {
		s.setFollowing(c.actor, group.Creator, s.chance(50))
		back := s.addMembers(group.Creator, group.ID, users(c.actor))
		s.cover("a leaver cannot be added again", back.outcome == model.Forbidden)
		s.cover("a leaver who follows the owner is added again", back.ok())
	}
	return c
}

func (s *stage) playAcceptGroup() change {
	group := s.anyGroup()
	return s.acceptGroup(s.anyActor(s.world.Members(group.ID)...), group.ID)
}

func (s *stage) playAssignOwner() change {
	ownerless := where(s.world.Groups, func(g *model.Group) bool { return !g.Deleted && !s.world.HasAccount(g.Creator) })
	group := pick(s.dice, append(ownerless, s.anyGroup()))
	heir := pick(s.dice, []model.UserID{pick(s.dice, s.world.Members(group.ID)), pick(s.dice, s.cast), s.anyStranger()})
	heir = cmp.Or(heir, unknownUser)
	return s.assignOwner(s.anyActor(admin), group.ID, heir)
}

func (s *stage) playRename() change {
	group := s.anyGroup()
	return s.renameGroup(s.anyActor(group.Creator), group.ID, s.anyGroupName())
}

func (s *stage) playHandOver() change {
	group := s.anyGroup()
	heir := pick(s.dice, slices.Concat(s.world.Members(group.ID), []model.UserID{pick(s.dice, s.cast), unknownUser}))
	return s.handOverGroup(s.anyActor(group.Creator), group.ID, heir)
}

func (s *stage) playRemoveGroup() change {
	group := s.anyGroup()
	if len(s.world.Undeleted(s.world.GroupIDs())) <= enoughGroups {
		return s.removeGroup(pick(s.dice, s.everyone()), group.ID)
	}
	return s.removeGroup(s.anyActor(group.Creator), group.ID)
}
