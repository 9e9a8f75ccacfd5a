package api

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestNamedGroupsCountOneTwoThree(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(2)[1]
	assert.Equal(t, "1", makeGroup(ada, vars{"name": "First"}))

	ada.Fails(badInput, createGroup, vars{"input": vars{"name": " "}})
	ada.Fails(notFound, createGroup, vars{"input": vars{"name": "Nobody", "userIds": []int{99}}})
	ada.Fails(badInput, createGroup, vars{"input": vars{"name": "Cycle", "parentGroupId": 1, "groupIds": []int{1}}})
	assert.Equal(t, "2", makeGroup(ada, vars{"name": "Second"}))

	ada.Post(vars{"content": "Two lists", "permissions": permissions(&list{users: []int{1, 2}}, &list{})})
	assert.Equal(t, "null", readGroup(ada, "3", "id").Raw, "a list can be named by id")
	ada.Do(removeGroup, vars{"id": 2})
	assert.Equal(t, "3", makeGroup(ada, vars{"name": "Third"}))
	assert.Equal(t, []string{"First", "Third"},
		texts(ada.Do(`{ myGroups { nodes { name } } }`, nil).Get("myGroups.nodes.#.name")))
}

func TestEqualListsShareOneRow(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(3)
	makeGroup(users[1], vars{"name": "Both", "userIds": []int{1, 2}})
	rowsAfter := func(author *client, view, edit *list) int {
		author.Post(vars{"content": "Hello", "permissions": permissions(view, edit)})
		rows, err := node.App.DB.Client.AccessList.Query().Count(t.Context())
		require.NoError(t, err)
		return rows
	}
	first := rowsAfter(users[1], &list{users: []int{2, 3}, groups: []int{1}}, nil)
	same := &list{users: []int{3, 2, 3}, groups: []int{1, 1}}
	assert.Equal(t, first, rowsAfter(users[2], same, same))
	assert.Equal(t, first+2, rowsAfter(users[1], &list{users: []int{1}}, &list{groups: []int{1}}),
		"user 1 is not group 1")
}

func TestGroupListsArePaged(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(6)
	makeGroup(users[1], vars{"name": "Top", "userIds": []int{5, 2, 6}})
	makeGroup(users[1], vars{"name": "Left", "userIds": []int{3, 2}, "parentGroupId": 1})
	makeGroup(users[1], vars{"name": "Right", "userIds": []int{3}, "parentGroupId": 1})
	makeGroup(users[1], vars{"name": "Deep", "userIds": []int{4}, "parentGroupId": 3})
	const page = `{ nodes { id } hasNextPage endCursor }`
	ofTop := func(c *client, field string) [][]string {
		return pagesOf(t, c, `query($after: String) { group(id: 1) { page: `+field+page+` } }`, "group.page", "id")
	}
	mine := func(c *client) [][]string {
		return pagesOf(t, c, `query($after: String) { myGroups(limit: 2, after: $after) `+page+` }`, "myGroups", "id")
	}

	assert.Equal(t, [][]string{{"2", "3"}, {"4", "5"}, {"6"}}, ofTop(users[1], "members(limit: 2, after: $after)"))
	assert.Equal(t, [][]string{{"2", "5", "6"}}, ofTop(users[1], "members(limit: 3, after: $after, direct: true)"))
	assert.Equal(t, [][]string{{"2"}, {"3"}}, ofTop(users[1], "subgroups(limit: 1, after: $after)"))
	assert.Equal(t, [][]string{{"2"}}, ofTop(users[2], "subgroups(limit: 1, after: $after)"))
	assert.Equal(t, [][]string{{"1", "2"}, {"3", "4"}}, mine(users[1]))
	assert.Equal(t, [][]string{{"1", "3"}, {"4"}}, mine(users[4]))
	assert.Equal(t, []string{"2", "5"}, texts(readGroup(users[1], "1", "users(limit: 2) { id }").Get("users.#.id")))
	assert.JSONEq(t, `{"subgroups":{"nodes":[],"hasNextPage":false,"endCursor":null}}`,
		readGroup(users[1], "4", "subgroups "+page).Raw)
	users[0].Fails(unauthenticated, `{ myGroups { hasNextPage } }`, nil)
}

func TestParentGroupLastsWhileItHoldsTheGroup(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	ada, ben := users[1], users[2]
	parent := makeGroup(ada, vars{"name": "Parent"})
	child := makeGroup(ada, vars{"name": "Child", "userIds": []int{2}, "parentGroupId": parent})
	makeGroup(ada, vars{"name": "Another holder", "groupIds": []string{child}})
	parentFor := func(c *client) string { return readGroup(c, child, "parentGroup { name }").Get("parentGroup").Raw }
	assert.JSONEq(t, `{"name":"Parent"}`, parentFor(ben))

	ada.Do(`mutation { handOverGroup(id: 2, userId: 2) { id } }`, nil)
	ben.Do(leaveGroup, vars{"id": child})
	assert.Equal(t, "null", parentFor(ben), "a creator who is no member may not read the parent")
	assert.JSONEq(t, `{"subgroupIds":["2"],"subgroups":{"nodes":[]}}`,
		readGroup(ada, parent, "subgroupIds subgroups { nodes { name } }").Raw)

	ben.Do(addMembers, vars{"id": child, "users": []int{1}})
	assert.JSONEq(t, `{"name":"Parent"}`, parentFor(ada))
	ada.Do(removeMembers, vars{"id": parent, "groups": []string{child}})
	assert.Equal(t, "null", parentFor(ada))
}

func TestANestedMemberIsToldWhichGroupToLeave(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	makeGroup(users[1], vars{"name": "Staff"})
	makeGroup(users[1], vars{"name": "Teachers", "parentGroupId": 1})
	makeGroup(users[1], vars{"name": "Mentors", "userIds": []int{2}, "parentGroupId": 2})

	message := users[2].Fails(forbidden, leaveGroup, vars{"id": 1}).Get("message").String()
	assert.Contains(t, message, `"Mentors" (id 3)`)
	assert.NotContains(t, message, "Teachers")

	users[2].Do(leaveGroup, vars{"id": 3})
	users[2].Fails(notFound, leaveGroup, vars{"id": 1})
}

func TestOnlyTheCreatorChangesAGroup(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(3)
	creator, member, admin := users[1], users[2], users[3]
	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "user3", true))
	makeGroup(creator, vars{"name": "Staff", "userIds": []int{2}})

	const handOver = `mutation { handOverGroup(id: 1, userId: 2) { creator { id } } }`
	for _, change := range []string{
		`mutation { addGroupMembers(id: 1, userIds: [3]) { id } }`,
		`mutation { removeGroupMembers(id: 1, userIds: [2]) { id } }`,
		`mutation { renameGroup(id: 1, name: "Mine") { id } }`,
		`mutation { createGroup(createGroupInput: {name: "Inside", parentGroupId: 1}) { id } }`,
		`mutation { removeGroup(id: 1) }`,
		handOver,
	} {
		node.Fails(unauthenticated, change, nil)
		admin.Fails(notFound, change, nil)
		member.Fails(forbidden, change, nil)
	}

	creator.Do(addMembers, vars{"id": 1})
	creator.Do(removeMembers, vars{"id": 1})
	creator.Fails(badInput, addMembers, vars{"id": 1, "groups": []int{1}})
	creator.Fails(badInput, `mutation { handOverGroup(id: 1, userId: 3) { id } }`, nil)
	assert.Equal(t, "2", creator.Do(handOver, nil).Get("handOverGroup.creator.id").String())
	creator.Fails(notFound, renameGroup, vars{"id": 1, "name": "Mine"})
	assert.Equal(t, "Ours", member.Do(renameGroup, vars{"id": 1, "name": "Ours"}).Get("renameGroup.name").String())
}

// Nestings are cached in blocks of neighbouring ids.
func TestAGroupOfAnyIDPassesItsMembersUp(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	inner := []int{254, 255, 256, 257, 511, 512}
	users := node.Users(1 + len(inner))
	var lines []string
	for n, id := range inner {
		lines = append(lines, fmt.Sprintf(`{"type":"group","id":%d,"name":"Inner","creatorId":1,"userIds":[%d]}`, id, 2+n))
	}
	node.Import(append(lines, `{"type":"group","id":1000,"name":"Outer","creatorId":1,"groupIds":[254,255,256,257,511,512]}`)...)
	id := users[1].Post(vars{"content": "For all inside", "permissions": permissions(&list{groups: []int{1000}}, nil)})
	for n, member := range users[2:] {
		assert.True(t, readTweet(member, id, "id").IsObject(), "group %d", inner[n])
	}
}
