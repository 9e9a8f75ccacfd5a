package api

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMemberCountIsExactOrNull(t *testing.T) {
	node, users := startIdle(t, 100)
	count := func() string { return readGroup(users[1], "1", "memberCount").Get("memberCount").Raw }
	inside := func(first, last int, userIDs []int) {
		var lines []string
		for id := first; id <= last; id++ {
			lines = append(lines, string(toJSON(t, vars{
				"type": "group", "id": id, "name": "Inner", "creatorId": 2, "parentGroupId": id / 2, "userIds": userIDs,
			})))
		}
		node.Import(lines...)
	}
	makeGroup(users[1], vars{"name": "Top"})
	assert.Equal(t, "0", count())
	inside(2, 101, oneTo(100))
	assert.Equal(t, "100", count(), "10,000 memberships")
	users[1].Do(addMembers, vars{"id": 1, "users": []int{1}})
	assert.Equal(t, "null", count())
	users[1].Do(leaveGroup, vars{"id": 1})
	inside(102, 1001, []int{})
	assert.Equal(t, "100", count(), "1,000 groups")
	inside(1002, 1002, []int{})
	assert.Equal(t, "null", count())
}

func TestNestedMembershipSaysWhoStaysAndThroughWhat(t *testing.T) {
	node, users := startIdle(t, 6)
	owner, other := users[1], users[2]
	makeGroup(other, vars{"name": "Cohort", "userIds": []int{1}})
	makeGroup(other, vars{"name": "Secret", "userIds": []int{3}, "parentGroupId": 1})
	makeGroup(owner, vars{"name": "Top", "userIds": []int{3, 4, 5}, "groupIds": []int{1}})
	makeGroup(owner, vars{"name": "Tutors", "parentGroupId": 3})
	makeGroup(owner, vars{"name": "Juniors", "userIds": []int{4}, "parentGroupId": 4})
	makeGroup(owner, vars{"name": "Elsewhere", "userIds": []int{5}})
	owner.Do(addMembers, vars{"id": 3, "groups": []int{5}})

	const query = `query($member: ID, $subgroup: ID) {
		nestedMembership(id: 3, memberId: $member, subgroupId: $subgroup) { isMember through { name } } }`
	ask := func(c *client, about vars) string {
		answer := c.Do(query, about).Get("nestedMembership")
		return fmt.Sprint(answer.Get("isMember").Raw, texts(answer.Get("through.#.name")))
	}
	assert.Equal(t, "true[Juniors Tutors]", ask(owner, vars{"member": 4}))
	assert.Equal(t, "false[]", ask(owner, vars{"member": 5}))
	assert.Equal(t, "true[Cohort]", ask(owner, vars{"member": 3}))
	assert.Equal(t, "true[Secret Cohort]", ask(users[3], nil))
	assert.Equal(t, "true[Tutors]", ask(owner, vars{"subgroup": 5}))
	assert.Equal(t, "false[]", ask(owner, vars{"subgroup": 4}))

	assert.Equal(t, "null", users[6].Do(query, vars{"member": 3}).Get("nestedMembership").Raw)
	node.Fails(unauthenticated, query, nil)
	users[4].Fails(forbidden, query, vars{"member": 3})
	users[4].Fails(forbidden, query, vars{"subgroup": 5})
	for _, about := range []vars{{"subgroup": 2}, {"subgroup": 99}, {"subgroup": 5, "member": 4}} {
		assertField(t, "subgroupId", owner.Fails(badInput, query, about))
	}

	owner.Do(leaveGroup, vars{"id": 1})
	assert.Equal(t, "true[]", ask(owner, vars{"member": 3}))
	owner.Do(removeMembers, vars{"id": 3, "users": []int{3, 5}})
	assert.Equal(t, "NESTED", readGroup(users[3], "3", "viewerMembership").Get("viewerMembership").Str)
	assert.Equal(t, "null", readGroup(users[5], "3", "id").Raw)
}
