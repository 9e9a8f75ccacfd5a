package model_test

import (
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

const (
	createGroupMutation = `mutation Create($input: CreateGroupInput!) {
		createGroup(createGroupInput: $input) { ...Group } }` + groupFragment
	addMembersMutation = `mutation Add($id: ID!, $users: [ID!], $groups: [ID!]) {
		addGroupMembers(id: $id, userIds: $users, groupIds: $groups) { ...Group } }` + groupFragment
	removeMembersMutation = `mutation TakeOut($id: ID!, $users: [ID!], $groups: [ID!]) {
		removeGroupMembers(id: $id, userIds: $users, groupIds: $groups) { ...Group } }` + groupFragment
	renameGroupMutation = `mutation Rename($id: ID!, $name: String!) {
		renameGroup(id: $id, name: $name) { ...Group } }` + groupFragment
	handOverMutation = `mutation HandOver($id: ID!, $heir: ID!) {
		handOverGroup(id: $id, userId: $heir) { ...Group } }` + groupFragment
	acceptGroupMutation = `mutation Accept($id: ID!) { acceptGroup(id: $id) { ...Group } }` + groupFragment
	assignOwnerMutation = `mutation Assign($id: ID!, $heir: ID!) { assignGroupOwner(id: $id, memberId: $heir) }`
	leaveGroupMutation  = `mutation Leave($id: ID!) { leaveGroup(id: $id) }`
	removeGroupMutation = `mutation Delete($id: ID!) { removeGroup(id: $id) }`
)

func (s *stage) createGroup(actor model.UserID, group model.NewGroup) change {
	id, outcome := s.world.CreateGroup(actor, group)
	return s.returnsGroup(s.mutateGroup(actor, id, createGroupMutation, object{"input": groupInput(group)}, outcome))
}

func (s *stage) addMembers(actor model.UserID, id model.GroupID, members model.List) change {
	vars := object{"id": id, "users": members.Users, "groups": members.Groups}
	return s.returnsGroup(s.mutateGroup(actor, id, addMembersMutation, vars, s.world.AddMembers(actor, id, members)))
}

func (s *stage) removeMembers(actor model.UserID, id model.GroupID, members model.List) change {
	vars := object{"id": id, "users": members.Users, "groups": members.Groups}
	outcome := s.world.RemoveMembers(actor, id, members)
	return s.returnsGroup(s.mutateGroup(actor, id, removeMembersMutation, vars, outcome))
}

func (s *stage) renameGroup(actor model.UserID, id model.GroupID, name string) change {
	vars := object{"id": id, "name": name}
	return s.returnsGroup(s.mutateGroup(actor, id, renameGroupMutation, vars, s.world.RenameGroup(actor, id, name)))
}

func (s *stage) handOverGroup(actor model.UserID, id model.GroupID, heir model.UserID) change {
	vars := object{"id": id, "heir": heir}
	return s.returnsGroup(s.mutateGroup(actor, id, handOverMutation, vars, s.world.HandOverGroup(actor, id, heir)))
}

func (s *stage) acceptGroup(actor model.UserID, id model.GroupID) change {
	return s.returnsGroup(s.mutateGroup(actor, id, acceptGroupMutation, object{"id": id}, s.world.AcceptGroup(actor, id)))
}

func (s *stage) assignOwner(actor model.UserID, id model.GroupID, heir model.UserID) change {
	vars := object{"id": id, "heir": heir}
	return s.returns(s.mutateGroup(actor, id, assignOwnerMutation, vars, s.world.AssignOwner(actor, id, heir)), isTrue)
}

func (s *stage) leaveGroup(actor model.UserID, id model.GroupID) change {
	outcome := s.world.LeaveGroup(actor, id)
	return s.returns(s.mutateGroup(actor, id, leaveGroupMutation, object{"id": id}, outcome), isTrue)
}

func (s *stage) removeGroup(actor model.UserID, id model.GroupID) change {
	outcome := s.world.RemoveGroup(actor, id)
	return s.returns(s.mutateGroup(actor, id, removeGroupMutation, object{"id": id}, outcome), isTrue)
}

func (s *stage) mutateGroup(
	actor model.UserID, id model.GroupID, query string, vars object, want model.Outcome,
) change {
	c := s.mutate(actor, query, vars, func(gjson.Result) model.Outcome { return want })
	c.group = id
	return c
}

func (s *stage) returnsGroup(c change) change {
	return s.returns(c, func() any { return s.observer(c.actor, c.node).group(s.world.Group(c.group)) })
}
