package api

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// These tests pin numbers of SQL statements. If one falls, lower it here. If one rises, find out why first.

const listLength = 110

// countingNode has user 1 with a long list of everything, whose items name different people.
func countingNode(t *testing.T) (*apptest.Node, []*client) {
	t.Helper()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	users, now := node.Users(2*listLength+1), time.Now().Unix()
	var lines []string
	add := func(line vars) { lines = append(lines, string(toJSON(t, line))) }
	add(vars{"type": "footprint", "id": numbered(1), "authorId": 1, "content": "Born", "occurAt": 1e9, "createTime": now - 200})
	add(vars{"type": "group", "id": 1, "name": "All", "creatorId": 1, "userIds": oneTo(listLength)})
	for _, n := range oneTo(listLength) {
		other, post := n+1, numbered(1000+n)
		add(vars{"type": "tweet", "id": post, "authorId": other, "content": "Hello", "createTime": now - 100})
		add(vars{
			"type": "bowl", "id": numbered(2000 + n), "authorId": other, "content": "Go", "parentTweetId": numbered(1),
			"createTime": now - 150,
		})
		add(vars{"type": "footprint", "id": numbered(3000 + n), "authorId": 1, "title": "On", "occurAt": 1, "createTime": now - 200})
		add(vars{"type": "favorite", "userId": 1, "tweetId": post})
		add(vars{"type": "follow", "followerId": other, "followeeId": 1})
		add(vars{"type": "block", "userId": 1, "otherId": other + listLength})
		add(vars{"type": "group", "id": other, "name": "Some", "creatorId": other, "userIds": []int{1}})
		add(vars{"type": "auditEntry", "id": n, "action": "USER_CREATED", "actorId": 1, "subjectId": other, "createTime": now})
	}
	node.Import(lines...)
	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "user1", true))
	return node, users
}

func statementsOf(node *apptest.Node, run func()) int64 {
	before := node.App.DB.Statements()
	run()
	return node.App.DB.Statements() - before
}

func TestAListTakesTheSameStatementsWhateverItsLength(t *testing.T) {
	t.Parallel()
	node, users := countingNode(t)
	const (
		person = "{ nodes { userName avatar { id } lifeRole followerCount viewerFollows } }"
		tweet  = "{ nodes { content author { userName avatar { id } lifeRole followerCount } " +
			"images { id } likeCount viewerLiked replyCount } }"
	)
	for _, list := range []struct {
		query      string
		cold, warm int64
	}{
		{"{ page: paginateTweets(limit: %d) " + tweet + " }", 16, 0},
		{"{ page: feed(kind: FAVORITES, limit: %d) " + tweet + " }", 13, 1},
		{`{ page: thread(id: "` + numbered(1) + `", limit: %d) ` + tweet + " }", 16, 2},
		{"{ me { page: storybook(limit: %d) " + tweet + " } }", 13, 0},
		{"{ me { page: bowls(limit: %d) " + tweet + " } }", 15, 1},
		{"{ me { page: followers(limit: %d) " + person + " } }", 8, 1},
		{"{ page: blockedUsers(limit: %d) " + person + " }", 7, 1},
		{`{ page: searchUsers(query: "user", remember: false, limit: %d) ` + person + " }", 10, 3},
		{"{ group(id: 1) { page: members(limit: %d) " + person + " } }", 9, 2},
		{"{ page: myGroups(limit: %d) { nodes { name creator { lifeRole } } } }", 8, 1},
		{"{ page: auditLog(limit: %d) { nodes { subject { lifeRole } } } }", 5, 1},
	} {
		for _, limit := range []int{5, 100} {
			require.NoError(t, node.App.Log.Write(t.Context(), func(_ context.Context, tx *changelog.Tx) error {
				tx.Touch(changelog.Everything)
				return nil
			}))
			query := fmt.Sprintf(list.query, limit)
			read := func() {
				require.Len(t, users[1].Do(query, nil).Get("[page.nodes,*.page.nodes].0").Array(), limit, query)
			}
			assert.Equal(t, list.cold, statementsOf(node, read), "cold: %s", query)
			assert.Equal(t, list.warm, statementsOf(node, read), "warm: %s", query)
		}
	}
}

func TestAWriteTakesAFixedNumberOfStatements(t *testing.T) {
	t.Parallel()
	node, users := countingNode(t)
	for _, write := range []struct {
		// Each is sent for two tweets or users, and counted the second time, when the caller is known.
		mutation   string
		ids        [2]string
		statements int64
	}{
		{`createTweet(createTweetInput: {content: %q}) { id }`, [2]string{"One", "Two"}, 7},
		{`createTweet(createTweetInput: {content: "Yes", parentTweetId: %q}) { id }`, [2]string{numbered(1001), numbered(1002)}, 12},
		{`updateTweet(id: %q, input: {content: "Edited"}) { id }`, [2]string{numbered(3001), numbered(3002)}, 12},
		{`setTweetPermissions(id: %q, input: {inheritViewPermissions: false, inheritEditPermissions: true}) { id }`,
			[2]string{numbered(3001), numbered(3002)}, 11},
		{`likeTweet(id: %q) { likeCount }`, [2]string{numbered(1001), numbered(1002)}, 8},
		{`pushBowl(id: %q) { pushCount }`, [2]string{numbered(2001), numbered(2002)}, 10},
		{`followUser(id: %q) { viewerFollows }`, [2]string{"2", "3"}, 11},
		{`blockUser(id: %q) { id }`, [2]string{"4", "5"}, 16},
		{`removeGroupMembers(id: 1, userIds: [%q]) { id }`, [2]string{"2", "3"}, 6},
		{`removeTweet(id: %q)`, [2]string{numbered(3001), numbered(3002)}, 18},
	} {
		send := func(id string) { users[1].Do("mutation { "+fmt.Sprintf(write.mutation, id)+" }", nil) }
		send(write.ids[0])
		assert.Equal(t, write.statements, statementsOf(node, func() { send(write.ids[1]) }), write.mutation)
	}
}
