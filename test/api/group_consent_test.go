package api

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	acceptGroup = `mutation($id: ID!) { acceptGroup(id: $id) { viewerAccepted } }`
	blockUser   = `mutation($id: ID!) { blockUser(id: $id) { id } }`
)

// groupsOf gives the ids in myGroups. The filter may be nil.
func groupsOf(c *client, only any) []string {
	const query = `query($only: GroupFilter) { myGroups(only: $only) { nodes { id } } }`
	return texts(c.Do(query, vars{"only": only}).Get("myGroups.nodes.#.id"))
}

func TestWithABlockNeitherPutsTheOtherInAGroup(t *testing.T) {
	_, users := startIdle(t, 4)
	makeGroup(users[1], vars{"name": "Cohort", "userIds": []int{2, 3, 4}})
	makeGroup(users[2], vars{"name": "Ann's", "groupIds": []int{1}})
	makeGroup(users[3], vars{"name": "Bob's", "groupIds": []int{1}})
	users[2].Do(blockUser, vars{"id": 3})
	for id, other := range map[int]int{2: 3, 3: 2} { // each owns the group with their own id
		users[id].Fails(forbidden, createGroup, vars{"input": vars{"name": "New", "userIds": []int{4, other}}})
		refusal := users[id].Fails(forbidden, addMembers, vars{"id": id, "users": []int{4, other}})
		assert.Contains(t, refusal.Get("message").Str, fmt.Sprintf("@user%d", other))
		users[id].Fails(forbidden, handOver, vars{"id": id, "user": other})
		assert.JSONEq(t, `{"users":[]}`, readGroup(users[id], fmt.Sprint(id), "users { id }").Raw)
	}
	users[1].Do(addMembers, vars{"id": 1, "users": []int{2, 3}})
}

func TestABlockedOwnersGroupsLeaveTheBlockersSight(t *testing.T) {
	node, users := startIdle(t, 3)
	carol, ann, bob := users[1], users[2], users[3]
	makeGroup(carol, vars{"name": "Before", "userIds": []int{2, 3}})
	makeGroup(carol, vars{"name": "Inner", "userIds": []int{2}, "parentGroupId": 1})
	makeGroup(carol, vars{"name": "Outer", "groupIds": []int{1}})
	carol.Do(handOver, vars{"id": 1, "user": 3})
	post := ann.Post(vars{"content": "Hello", "permissions": permissions(&list{groups: []int{1}}, nil)})
	assert.Contains(t, toldOf(t, node, ann, "ADDED_TO_GROUP"), "Before")
	everywhere := func() string {
		return ann.Do(`query($id: ID!) { myGroups { nodes { name parentGroup { name } subgroups { nodes { name } } } }
			notifications { nodes { group { name } } } tweet(id: $id) { permissions { viewGroups { name } } } }`, vars{"id": post}).Raw
	}

	ann.Do(blockUser, vars{"id": 3})
	bob.Do(renameGroup, vars{"id": 1, "name": "Insult"})
	assert.NotContains(t, everywhere(), "Insult")
	assert.EqualValues(t, 2, ann.Do(`{ unreadNotificationCount }`, nil).Get("unreadNotificationCount").Int())
	assert.Equal(t, []string{"2", "3"}, groupsOf(ann, nil))
	assert.Empty(t, groupsOf(ann, "ACCEPTED"))
	assert.Equal(t, []string{"1"}, groupsOf(ann, "BLOCKED"))
	assert.Equal(t, []string{"1", "3"}, groupsOf(bob, nil))

	ann.Do(`mutation { unblockUser(id: 3) { id } }`, nil)
	assert.Contains(t, everywhere(), "Insult")
	ann.Do(blockUser, vars{"id": 3})
	assert.Equal(t, "DIRECT", readGroup(ann, "1", "viewerMembership").Get("viewerMembership").Str)
	ann.Do(leaveGroup, vars{"id": 1})
	assert.Equal(t, "NESTED", readGroup(ann, "1", "viewerMembership").Get("viewerMembership").Str)
}

func TestABlockStopsNoCohortFromBeingNestedAndCarriesNoContact(t *testing.T) {
	node, users := startIdle(t, 4)
	ann, bob := users[2], users[3]
	makeGroup(users[1], vars{"name": "Cohort", "userIds": []int{2, 3, 4}})
	makeGroup(ann, vars{"name": "Earlier", "userIds": []int{3}})
	ann.Do(blockUser, vars{"id": 3})
	makeGroup(bob, vars{"name": "By Bob", "groupIds": []int{1}})
	makeGroup(ann, vars{"name": "By Ann", "groupIds": []int{1}})

	assert.Equal(t, []string{"1", "3", "4"}, groupsOf(users[4], nil))
	assert.Equal(t, []string{"1", "2", "4"}, groupsOf(ann, nil))
	assert.Equal(t, []string{"1", "2", "3"}, groupsOf(bob, nil))
	for _, person := range []*client{ann, bob} {
		assert.Equal(t, []string{"Cohort"}, toldOf(t, node, person, "ADDED_TO_GROUP"))
	}
}

func TestSomeoneWhoLeftIsNotPutBackFor30Days(t *testing.T) {
	node, users := startIdle(t, 4)
	owner := users[1]
	makeGroup(owner, vars{"name": "Club", "userIds": []int{1, 2, 3, 4}})
	for _, leaver := range users[1:4] {
		leaver.Do(acceptGroup, vars{"id": 1})
		leaver.Do(leaveGroup, vars{"id": 1})
	}
	owner.Do(removeMembers, vars{"id": 1, "users": []int{4}})
	owner.Do(addMembers, vars{"id": 1, "users": []int{1, 4}})
	owner.Fails(forbidden, addMembers, vars{"id": 1, "users": []int{3}})
	users[3].Do(`mutation { followUser(id: 1) { id } }`, nil)
	owner.Do(addMembers, vars{"id": 1, "users": []int{3}})

	backdate(t, node, "UPDATE group_responses SET create_time = create_time - 29 * 86400")
	owner.Fails(forbidden, addMembers, vars{"id": 1, "users": []int{2}})
	backdate(t, node, "UPDATE group_responses SET create_time = create_time - 86400")
	owner.Do(addMembers, vars{"id": 1, "users": []int{2}})
	assert.Equal(t, []string{"1"}, groupsOf(users[2], "NOT_ACCEPTED"))
	assert.Equal(t, []string{"1"}, groupsOf(owner, "ACCEPTED"))
}

func TestAStrangersGroupIsKeptApartUntilItIsAcceptedOrUsed(t *testing.T) {
	node, users := startIdle(t, 4)
	staff, victim, stranger := users[1], users[2], users[3]
	makeGroup(staff, vars{"name": "Cohort 2016", "userIds": []int{1, 2, 4}})
	makeGroup(stranger, vars{"name": "Cohort 2016", "userIds": []int{2, 3}})
	assert.True(t, victim.Do(acceptGroup, vars{"id": 1}).Get("acceptGroup.viewerAccepted").Bool())
	assert.JSONEq(t, `[{"creator":{"userName":"user1"},"memberCount":3,"viewerAccepted":true},
		{"creator":{"userName":"user3"},"memberCount":2,"viewerAccepted":false}]`,
		victim.Do(`{ myGroups(name: "cohort") { nodes { creator { userName } memberCount viewerAccepted } } }`, nil).
			Get("myGroups.nodes").Raw)
	users[4].Fails(notFound, acceptGroup, vars{"id": 2})
	node.Fails(unauthenticated, acceptGroup, vars{"id": 2})

	stranger.Do(handOver, vars{"id": 2, "user": 2})
	assert.Equal(t, []string{"2"}, groupsOf(victim, "NOT_ACCEPTED"), "a gift passes for one's own")
	assert.Equal(t, []string{"2"}, groupsOf(stranger, "ACCEPTED"))

	for range 5 {
		makeGroup(staff, vars{"name": "Other", "userIds": []int{2}})
	}
	victim.Post(vars{"content": "Hello", "permissions": permissions(&list{groups: []int{3}}, &list{groups: []int{4}})})
	makeGroup(victim, vars{"name": "Mine", "groupIds": []int{5}})
	victim.Do(addMembers, vars{"id": 8, "groups": []int{6}})
	victim.Fails(notFound, addMembers, vars{"id": 8, "groups": []int{7}, "users": []int{99}})
	assert.Equal(t, []string{"1", "3", "4", "5", "6", "8"}, groupsOf(victim, "ACCEPTED"))
	assert.Equal(t, []string{"2", "7"}, groupsOf(victim, "NOT_ACCEPTED"))
}

func TestAcceptanceCostsAPostNoStatement(t *testing.T) {
	node, users := startIdle(t, 2)
	makeGroup(users[1], vars{"name": "Cohort", "userIds": []int{2}})
	post := vars{"content": "Hello", "permissions": permissions(&list{groups: []int{1}}, nil)}
	users[2].Post(post)
	users[2].Post(post)
	// A statement that named the table would now fail.
	require.NoError(t, node.App.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		_, err := tx.ExecContext(ctx, "DROP TABLE group_responses")
		return err
	}))
	users[2].Post(post)
}
