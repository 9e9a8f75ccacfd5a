package api

import (
	"bytes"
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	assignOwner  = `mutation($id: ID!, $member: ID!) { assignGroupOwner(id: $id, memberId: $member, reason: "Staff left") }`
	handOver     = `mutation($id: ID!, $user: ID!) { handOverGroup(id: $id, userId: $user) { id } }`
	suspend      = `mutation($id: ID!) { suspendUser(id: $id, reason: "Spam") { id } }`
	allOwnerless = `{ ownerlessGroups { nodes { id name creator { id } memberCount candidates { nodes { id } } } } }`
)

// startIdle has no worker, and makes user 1 an administrator.
func startIdle(t *testing.T, users int) (*apptest.Node, []*client) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	clients := node.Users(users)
	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "user1", true))
	return node, clients
}

// backdate stands in for the passing of time.
func backdate(t *testing.T, node *apptest.Node, statement string) {
	require.NoError(t, node.App.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		tx.Touch(changelog.Everything)
		_, err := tx.ExecContext(ctx, statement)
		return err
	}))
}

// toldOf gives the names of the groups in someone's notifications of one kind.
func toldOf(t *testing.T, node *apptest.Node, c *client, kind string) []string {
	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	return texts(c.Do(`{ notifications { nodes { kind group { name } } } }`, nil).
		Get(`notifications.nodes.#(kind=="` + kind + `")#.group.name`))
}

func TestAGroupOutlivesItsOwnersAccount(t *testing.T) {
	node, users := startIdle(t, 5)
	staff, ben, chen := users[2], users[3], users[4]
	makeGroup(staff, vars{"name": "Cohort", "userIds": []int{2, 3}})
	makeGroup(staff, vars{"name": "Tutors", "userIds": []int{4}, "parentGroupId": 1})
	makeGroup(staff, vars{"name": "Notes", "userIds": []int{2}})
	makeGroup(staff, vars{"name": "Old notes", "parentGroupId": 3})
	makeGroup(ben, vars{"name": "Ben's", "userIds": []int{2}})
	staff.Do(acceptGroup, vars{"id": 5})
	post := ben.Post(vars{"content": "For the cohort", "permissions": permissions(&list{groups: []int{1}}, nil)})
	staff.Do(`mutation { deleteAccount }`, nil)

	var export bytes.Buffer
	_, err := node.App.Exporter.Export(t.Context(), &export)
	require.NoError(t, err)
	assert.Contains(t, export.String(), `"response":"ACCEPTED","userId":3`)
	for _, gone := range []string{"Notes", "Old notes", `"response":"ACCEPTED","userId":2`} {
		assert.NotContains(t, export.String(), gone)
	}
	moved := apptest.Start(t)
	moved.Import(export.String())
	for _, chen := range []*client{chen, moved.As(4)} {
		assert.Equal(t, "For the cohort", readTweet(chen, post, "content").Get("content").Str)
		assert.JSONEq(t, `{"name":"Cohort","creator":{"isDeleted":true},"members":{"nodes":[{"id":"3"},{"id":"4"}]}}`,
			readGroup(chen, "1", "name creator { isDeleted } members { nodes { id } }").Raw)
	}
	assert.Equal(t, "null", readTweet(users[5], post, "id").Raw)
	ben.Fails(forbidden, renameGroup, vars{"id": 1, "name": "Mine"})
}

func TestAnAdministratorGivesAnOwnerlessGroupAnOwner(t *testing.T) {
	node, users := startIdle(t, 7)
	admin, staff, ben, chen := users[1], users[2], users[3], users[4]
	makeGroup(chen, vars{"name": "Chen's", "userIds": []int{2, 4}})
	makeGroup(staff, vars{"name": "Cohort", "userIds": []int{3, 5}, "groupIds": []int{1}})
	makeGroup(staff, vars{"name": "Umbrella", "userIds": []int{2}, "groupIds": []int{1}})
	makeGroup(staff, vars{"name": "Empty"})
	post := ben.Post(vars{"content": "For the cohort", "permissions": permissions(&list{groups: []int{2}}, nil)})
	chen.Do(`mutation { muteUser(id: 1) { id } }`, nil)

	assert.JSONEq(t, `{"ownerlessGroups":{"nodes":[]}}`, admin.Do(allOwnerless, nil).Raw)
	admin.Fails(notFound, assignOwner, vars{"id": 2, "member": 3})
	admin.Do(suspend, vars{"id": 2})
	admin.Do(suspend, vars{"id": 5})
	assert.JSONEq(t, `[
		{"id":"2","name":"Cohort","creator":{"id":"2"},"memberCount":4,"candidates":{"nodes":[{"id":"3"},{"id":"5"}]}},
		{"id":"3","name":"Umbrella","creator":{"id":"2"},"memberCount":2,"candidates":{"nodes":[{"id":"2"},{"id":"4"}]}}]`,
		admin.Do(allOwnerless, nil).Get("ownerlessGroups.nodes").Raw)
	assert.Equal(t, [][]string{{"2"}, {"3"}}, pagesOf(t, admin,
		`query($after: String) { ownerlessGroups(limit: 1, after: $after) { nodes { id } hasNextPage endCursor } }`,
		"ownerlessGroups", "id"))
	assert.JSONEq(t, `{"owned":null,"ownerless":{"name":"Cohort"},"group":null}`,
		admin.Do(`{ owned: ownerlessGroup(id: 1) { name } ownerless: ownerlessGroup(id: 2) { name } group(id: 2) { id } }`, nil).Raw)

	for _, query := range []string{
		allOwnerless, `{ ownerlessGroup(id: 2) { id } }`, `mutation { assignGroupOwner(id: 2, memberId: 3) }`,
	} {
		ben.Fails(forbidden, query, nil)
		node.Fails(unauthenticated, query, nil)
	}
	for _, unfit := range []int{1, 2, 5, 6, 99} {
		assertField(t, "memberId", admin.Fails(badInput, assignOwner, vars{"id": 2, "member": unfit}))
	}
	admin.Fails(notFound, assignOwner, vars{"id": 1, "member": 4})

	admin.Do(assignOwner, vars{"id": 2, "member": 3})
	admin.Fails(notFound, assignOwner, vars{"id": 2, "member": 4})
	ben.Do(renameGroup, vars{"id": 2, "name": "Alumni"})
	assert.JSONEq(t, `{"action":"GROUP_OWNER_ASSIGNED","actor":{"id":"1"},"subject":{"id":"3"},"groupId":"2","reason":"Staff left"}`,
		admin.Do(`{ auditLog(limit: 1) { nodes { action actor { id } subject { id } groupId reason } } }`, nil).
			Get("auditLog.nodes.0").Raw)
	assert.Equal(t, "null", readTweet(admin, post, "id").Raw)
	for _, member := range []*client{ben, chen} {
		assert.Equal(t, []string{"Alumni"}, toldOf(t, node, member, "GROUP_OWNER_ASSIGNED"))
	}
	assert.Empty(t, toldOf(t, node, users[6], "GROUP_OWNER_ASSIGNED"))

	// The members hear of a second time too.
	chen.Do(`mutation { markAllNotificationsRead }`, nil)
	backdate(t, node, "UPDATE notifications SET create_time = create_time - 60")
	admin.Do(suspend, vars{"id": 3})
	admin.Do(assignOwner, vars{"id": 2, "member": 4})
	assert.Equal(t, []string{"Alumni"}, toldOf(t, node, chen, "GROUP_OWNER_ASSIGNED"))
	assert.EqualValues(t, 1, chen.Do(`{ unreadNotificationCount }`, nil).Get("unreadNotificationCount").Int())
}
