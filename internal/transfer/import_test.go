package transfer_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/transfer"
)

func TestIDsTimesAndValuesAreKept(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(ada,
		`{"type":"user","id":70,"userName":"Zoé","firstName":"Z","lastName":"É","email":"z@example.org",`+
			`"createTime":-5}`,
		`{"type":"group","id":9,"name":"Inner","creatorId":70,"userIds":[1]}`,
		`{"type":"group","id":8,"name":"Outer","creatorId":70}`,
		`{"type":"group","id":40,"name":"Middle","creatorId":70,"userIds":[70],"groupIds":[9],"parentGroupId":8,`+
			`"createdAt":100,"updatedAt":200}`,
		tweet(1, `,"createTime":-86400`),
		tweet(2, `,"title":"T","hashtags":["hi"],"category":"tech","location":"台北","parentTweetId":"`+tweetID(1)+`",`+
			`"createTime":4102444800,"updateTime":4102444900,"permissions":{"inheritViewPermissions":false,`+
			`"inheritEditPermissions":false,"viewPermissionsGroupIds":[40],"editPermissionsUserIds":[70]}`))
	zoe := node.As(70)

	assert.JSONEq(t, `{
		"me": {"userName":"Zoé","firstName":"Z","lastName":"É","email":"z@example.org","createTime":-5,"isAdmin":false},
		"group": {"name":"Middle","creator":{"id":"70"},"parentGroup":{"id":"8"},"createdAt":100,"updatedAt":200,
			"members":{"nodes":[{"id":"1"},{"id":"70"}]}}
	}`, zoe.Do(`{
		me { userName firstName lastName email createTime isAdmin }
		group(id: 40) { name creator { id } parentGroup { id } createdAt updatedAt members { nodes { id } } }
	}`, nil).Raw)
	assert.JSONEq(t, `{
		"authorId":"1","title":"T","hashtags":["#hi"],"category":"Tech","location":"台北","viewerCanEdit":true,
		"createTime":4102444800,"updateTime":4102444900,"parent":{"createTime":-86400,"updateTime":-86400}
	}`, readTweet(zoe, 2, `authorId title hashtags category location viewerCanEdit createTime updateTime
		parent { createTime updateTime }`))
	assert.JSONEq(t, `["1"]`, timeline(node.Client))

	assert.JSONEq(t, `{"register":{"user":{"id":"71"}},"createGroup":{"id":"41"}}`, zoe.Do(`mutation {
		register(input: {userName: "new", email: "new@example.org", password: "a long password"}) { user { id } }
		createGroup(createGroupInput: {name: "New"}) { id }
	}`, nil).Raw)
}

func TestOrderIsByTimeAndThenByLineNeverByID(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	const sameSecond = `,"createTime":1000`
	node.Import(ada, tweet(1, `,"createTime":1001`), tweet(5, sameSecond), tweet(9, sameSecond), tweet(2, sameSecond))
	node.Import(tweet(7, sameSecond), tweet(8, `,"createTime":999`))
	assert.JSONEq(t, `["1","7","2","9","5","8"]`, timeline(node.Client))
}

func TestRunningAgainAddsNothingAndUndoesNothing(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	file := []string{ada, ben, staff, tweet(1, ""), tweet(2, `,"hashtags":["a"],"category":"News"`), tweet(1, "")}
	summary, err := load(t, node, file...)
	require.NoError(t, err)
	assert.Equal(t, transfer.Summary{Added: 5, Present: 1}, summary)

	summary, err = load(t, node, file...)
	require.NoError(t, err)
	assert.Equal(t, transfer.Summary{Present: 6}, summary)

	author := node.As(1)
	author.Do(`mutation($id: ID!) {
		updateTweet(id: $id, input: {content: "edited"}) { id }
		updateTweetPermissions(id: $id, input: {inheritViewPermissions: false, inheritEditPermissions: true})
		removeGroupMembers(id: 1, userIds: [2]) { id }
	}`, apptest.Vars{"id": tweetID(1)})

	summary, err = load(t, node, append(file, tweet(3, ""))...)
	assert.ErrorContains(t, err, "line 3: group 1 differs from what is stored: userIds adds [2]")
	assert.Equal(t, transfer.Summary{Present: 2}, summary)
	assert.JSONEq(t, `["2","edited"]`, timeline(author))
	assert.JSONEq(t, `["2"]`, timeline(node.Client))
	assert.JSONEq(t, `{"group":{"users":[]}}`, author.Do(`{ group(id: 1) { users { id } } }`, nil).Raw)
}

func TestARunningServerSeesAnImportAtOnce(t *testing.T) {
	t.Parallel()
	// A large import outdates the caches in another way than a small one.
	for name, padding := range map[string]int{"small": 0, "large": 300} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := apptest.NewSite(t)
			site.Server.Worker = false
			server, importer := site.Start(t), site.Start(t)
			importer.Import(ada, ben, tweet(1, `,"createTime":2000`))
			reader := server.As(2)
			read := func() string {
				return reader.Do(`query($parent: ID!, $reply: ID!) {
					user(id: 3) { id } group(id: 1) { id } tweets(ids: [$parent, $reply]) { replyCount }
					paginateTweets(filter: {authorId: 1}, limit: 2) { nodes { content } }
				}`, apptest.Vars{"parent": tweetID(1), "reply": tweetID(2)}).Raw
			}
			require.JSONEq(t, `{"user":null,"group":null,"tweets":[{"replyCount":0},null],
				"paginateTweets":{"nodes":[{"content":"1"}]}}`, read())

			file := []string{`{"type":"user","id":3,"userName":"chen"}`, staff,
				tweet(2, `,"createTime":1000,"parentTweetId":"`+tweetID(1)+`","permissions":`+
					`{"inheritViewPermissions":false,"inheritEditPermissions":true,"viewPermissionsGroupIds":[1]}`)}
			for n := range padding {
				file = append(file, tweet(100+n, `,"createTime":1`))
			}
			importer.Import(file...)
			assert.JSONEq(t, `{"user":{"id":"3"},"group":{"id":"1"},"tweets":[{"replyCount":1},{"replyCount":0}],
				"paginateTweets":{"nodes":[{"content":"1"},{"content":"2"}]}}`, read())
		})
	}
}
