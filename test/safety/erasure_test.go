package safety

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const deleteAccount = `mutation($password: String) { deleteAccount(password: $password) }`

func (c *community) assertEmpty(tables ...string) {
	c.t.Helper()
	for _, table := range tables {
		count, err := database.IDs(c.t.Context(), c.App.DB.Client, "SELECT COUNT(*) FROM "+table)
		require.NoError(c.t, err)
		assert.Zero(c.t, count[0], table)
	}
}

func footprint(n, author int, title string) string {
	return fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":%d,"title":%q,"occurAt":"%d-06-01"}`,
		numbered(n), author, title, 2000+n)
}

func TestDeletingAnAccountLeavesOnlyATombstone(t *testing.T) {
	c := start(t)
	there := c.site.Start(t)
	ada, ben, chen := c.register("ada"), c.register("ben"), c.register("chen")
	c.Import(footprint(1, 3, "Baker"), `{"type":"group","id":1,"name":"Hers","creatorId":1,"userIds":[2]}`,
		`{"type":"group","id":2,"name":"His","creatorId":2,"userIds":[1]}`)
	hers, his := ada.Post(vars{"content": "Mine"}), vars{"id": ben.Post(vars{"content": "His"})}
	reply := ben.Post(vars{"content": "Below", "parentTweetId": hers})
	bowl := ben.Do(`mutation($id: ID!) { createBowl(input: {footprintId: $id, content: "Advice"}) { id } }`, vars{"id": numbered(1)})
	avatar := ada.Upload(apptest.PNG(t, 2, 2), "").Get("id").Str
	ben.Do(`mutation($id: ID!) { followUser(id: 1) { id } reportUser(id: 1)
		setTweetPermissions(id: $id, input: {
			inheritViewPermissions: true, inheritEditPermissions: false, editPermissionsUserIds: [1]}) { id } }`, his)
	chen.Do(`mutation { blockUser(id: 1) { id } }`, nil)
	both := vars{"id": his["id"], "bowl": bowl.Get("createBowl.id").Str}
	url := ada.Do(`mutation($id: ID!, $bowl: ID!, $avatar: ID) { followUser(id: 2) { id } likeTweet(id: $id) { id }
		pushBowl(id: $bowl) { id } updateTweet(id: $id, input: {content: "Better"}) { id } updateCard { id }
		createFootprint(input: {title: "Draft"}) { id } updateProfile(input: {introduction: "Me"}) { id }
		setAvatar(imageId: $avatar) { avatar { url } } }`,
		vars{"id": his["id"], "bowl": both["bowl"], "avatar": avatar}).Get("setAvatar.avatar.url").Str
	const traces = `query($id: ID!, $bowl: ID!) { tweet(id: $id) { likeCount } bowl: tweet(id: $bowl) { pushCount }
		me { followerCount followeeCount } group(id: 1) { id } user(id: 1) { id } userByName(userName: "ada") { id } }`
	require.JSONEq(t, `{"tweet":{"likeCount":1},"bowl":{"pushCount":1},"me":{"followerCount":1,"followeeCount":1},
		"group":{"id":"1"},"user":{"id":"1"},"userByName":{"id":"1"}}`, ben.On(there).Do(traces, both).Raw)

	ada.Fails(badInput, deleteAccount, nil)
	ada.Do(deleteAccount, vars{"password": password})
	c.assertEnded(ada)
	assert.JSONEq(t, `{"tweet":{"likeCount":0},"bowl":{"pushCount":0},"me":{"followerCount":0,"followeeCount":0},
		"group":{"id":"1"},"user":null,"userByName":null}`, ben.On(there).Do(traces, both).Raw)
	assert.True(t, sees(chen.client, reply))
	assert.Equal(t, `{"isRemoved":true,"content":""}`, read(chen.client, hers, "isRemoved content"))
	assert.Equal(t, http.StatusNotFound, c.Fetch(url).Status)
	require.NoError(t, c.App.Images.Sweep(t.Context()))
	c.assertEmpty("tweets WHERE author_id = 1", "follows", "shuns", "engagements", "pushes", "images", "cards",
		"memberships WHERE user_id = 1", "profiles", "account_links WHERE user_id = 1")

	ben.Do(`mutation($id: ID!) { updateTweet(id: $id, input: {content: "Best"}) { id } }`, his)
	assert.JSONEq(t, `{"userName":"deleted user","firstName":null,"isDeleted":true}`,
		ben.Do(`query($id: ID!) { tweet(id: $id) { revisions { nodes { version editor { userName firstName isDeleted } } } } }`, his).
			Get("tweet.revisions.nodes.#(version==2).editor").Raw)
	ben.Fails(notFound, `mutation { followUser(id: 1) { id } }`, nil)
	ben.Fails(notFound, `mutation { addGroupMembers(id: 2, userIds: [1]) { id } }`, nil)
	assert.Equal(t, "4", c.register("adele").Do(whoAmI, nil).Get("me.id").Str)
}

func TestTheWorkerFinishesALargeErasureThatWasCutShort(t *testing.T) {
	c := start(t)
	const crowd = 1100
	users := c.Users(crowd)
	lines := []string{fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":1,"content":"Root"}`, numbered(1))}
	for n := 2; n <= crowd; n++ {
		lines = append(lines,
			fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":%d,"content":"Re","parentTweetId":%q}`, numbered(n), n, numbered(n/2)),
			fmt.Sprintf(`{"type":"follow","followerId":%d,"followeeId":1}`, n))
	}
	c.Import(lines...)
	crashed := false
	crashOnce := func(context.Context, *changelog.Tx, int64) (bool, error) {
		if crashed {
			return false, nil
		}
		crashed = true
		return false, errors.New("the node died")
	}
	c.App.Eraser.Steps = slices.Insert(c.App.Eraser.Steps, 0, crashOnce)
	users[1].Fails("INTERNAL", deleteAccount, nil)
	users[1].Fails(unauthenticated, whoAmI, nil)
	assert.False(t, sees(c.Client, numbered(1)), "their words are hidden from the first commit")
	assert.NotContains(t, contents(c.Client, `searchTweets(query: "root")`), "Root")
	assert.True(t, sees(c.Client, numbered(2)))
	c.backdate("UPDATE jobs SET due_time = 0")
	require.NoError(t, c.App.Worker.Drain(t.Context()))
	assert.Equal(t, `{"isRemoved":true,"replyCount":2}`, read(c.Client, numbered(1), "isRemoved replyCount"))
	c.assertEmpty("tweets WHERE author_id = 1", "erasures", "follows", "jobs",
		"users WHERE follower_count <> 0 OR followee_count <> 0")
}

func TestVectorsGoWithoutTheWorker(t *testing.T) {
	c := start(t, func(site *apptest.Site) { site.WithModel(t) })
	users := c.Users(1)
	c.Import(footprint(1, 1, "Nurse"), footprint(2, 1, "Developer"))
	c.AwaitStories()
	require.EqualValues(t, 2, c.App.DB.Client.Corpus.Query().OnlyX(t.Context()).Steps)
	users[1].Do(deleteAccount, nil)
	for range 2 {
		c.assertEmpty("embeddings", "stories WHERE LENGTH(vectors) > 0")
		assert.Zero(t, c.App.DB.Client.Corpus.Query().OnlyX(t.Context()).Steps)
		c.AwaitStories()
	}
}
