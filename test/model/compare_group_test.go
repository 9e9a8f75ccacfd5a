package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

const (
	longPage = 100

	groupFragment = `
	fragment Group on Group {
		id name creator { id isDeleted } viewerAccepted parentGroup { id } users(limit: 100) { id } subgroupIds
		members(limit: 100) { nodes { id } hasNextPage } subgroups(limit: 100) { nodes { id } hasNextPage }
	}`

	groupQuery   = `query($id: ID!) { group(id: $id) { ...Group } }` + groupFragment
	membersQuery = `query($id: ID!, $direct: Boolean!, $limit: Int!, $after: String) {
		group(id: $id) { members(direct: $direct, limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } } }`
	myGroupsQuery = `query($only: GroupFilter, $limit: Int!, $after: String) {
		myGroups(only: $only, limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } }`
)

// group is the answer to groupFragment.
func (o observer) group(group *model.Group) any {
	want := object{
		"id": group.ID, "name": group.Name, "viewerAccepted": group.AcceptedBy(o.viewer),
		"creator":     object{"id": group.Creator, "isDeleted": !o.world.HasAccount(group.Creator)},
		"parentGroup": o.groupWithID(o.world.ParentGroup(group)),
		"users":       each(first(longPage, group.Holds.Users), withID),
		"members":     pageOf(o.world.Members(group.ID), longPage, withID),
		"subgroups":   pageOf(o.world.Listed(o.viewer, group.Holds.Groups), longPage, withID),
		"subgroupIds": nil,
	}
	o.cover("a group outlives its owner", !o.world.HasAccount(group.Creator))
	if group.Creator == o.viewer {
		want["subgroupIds"] = orEmpty(o.world.Undeleted(group.Holds.Groups))
	}
	return want
}

func (o observer) groupWithID(id model.GroupID) any {
	if len(o.world.Listed(o.viewer, []model.GroupID{id})) == 0 {
		return nil
	}
	return withID(id)
}

func (o observer) aboutGroup(id model.GroupID) question {
	q := question{query: groupQuery, vars: object{"id": id}}
	if o.world.CanRead(o.viewer, id) {
		q.want = o.group(o.world.Group(id))
	}
	return q
}

// compareGroups reads the groups, the id that the next one will get, the viewer's own list, and one list of members.
func (o observer) compareGroups(ids []model.GroupID) {
	o.ask(append(each(ids, o.aboutGroup), o.aboutGroup(model.GroupID(len(o.world.Groups)+1)))...)
	if o.viewer == model.Nobody {
		o.ask(question{query: myGroupsQuery, vars: object{"limit": 1}, outcome: model.Unauthenticated})
		return
	}
	mine := o.world.Listed(o.viewer, o.world.GroupIDs())
	blocked := where(o.world.Readable(o.viewer, o.world.GroupIDs()), func(id model.GroupID) bool {
		return !slices.Contains(mine, id)
	})
	pagedList[model.GroupID]{
		query: myGroupsQuery, path: "myGroups", items: mine, render: withID[model.GroupID],
	}.walk(o, o.paceFor(len(mine)))
	pagedList[model.GroupID]{
		query: myGroupsQuery, vars: object{"only": "BLOCKED"}, path: "myGroups", items: blocked, render: withID[model.GroupID],
	}.walk(o, o.paceFor(len(blocked)))
	for _, id := range blocked {
		blocks := o.world.Shuns(o.viewer, model.Block, o.world.Group(id).Creator)
		o.cover("a blocked person's group is hidden", blocks)
		o.cover("a blocker's group is hidden from a nested member", !blocks)
	}

	for _, id := range sample(o.dice, mine, 1) {
		direct, members := o.chance(30), o.world.Members(id)
		if direct {
			members = o.world.Group(id).Holds.Users
		}
		pagedList[model.UserID]{
			query: membersQuery, vars: object{"id": id, "direct": direct}, path: "group.members",
			items: members, render: withID[model.UserID],
		}.walk(o, o.paceFor(len(members)))
	}
}
