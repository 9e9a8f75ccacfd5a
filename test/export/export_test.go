// Package export tests that a community can be moved to another installation, and that a person can download their own data.
package export

import (
	"bytes"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/demo"
)

type vars = apptest.Vars

const (
	ada, ben, chen, dara, emil, farah = 1, 2, 3, 4, 5, 6

	secret = "xyzzy"
)

// livedIn is the demo on SQLite, after people have done a little of everything. It gives a tweet that Ben liked and can
// no longer see.
func livedIn(t *testing.T) (node *apptest.Node, withdrawn string) {
	site := apptest.NewSite(t)
	site.Store.MySQLDSN, site.Store.RedisURL, site.Store.S3URL, site.Server.Worker = "", "", "", false
	node = site.StartDemo(t)
	as := node.As
	upload := func(user int64, width int) string {
		return as(user).Upload(apptest.PNG(t, width, 3), "A picture").Get("id").String()
	}
	post := func(user int64, input vars) string {
		return as(user).Do(`mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`,
			vars{"input": input}).Get("createTweet.id").String()
	}
	on := func(user int64, id, fields string) { as(user).Do(`mutation($id: ID!) { `+fields+` }`, vars{"id": id}) }

	doomed := as(ada).Do(`mutation { createGroup(createGroupInput: {name: "Brief", userIds: [5]}) { id } }`, nil).
		Get("createGroup.id")
	post(ada, vars{"content": "For a group that is gone", "permissions": vars{
		"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsGroupIds": []string{doomed.String()},
	}})
	on(ada, doomed.String(), `removeGroup(id: $id)`)
	shared := post(ada, vars{"content": "", "imageIds": []string{upload(ada, 4), upload(ada, 5)}, "permissions": vars{
		"inheritViewPermissions": false, "inheritEditPermissions": false,
		"viewPermissionsGroupIds": []int{1}, "viewPermissionsUserIds": []int{farah}, "editPermissionsUserIds": []int{ben, farah},
	}})
	on(farah, shared, `updateTweet(id: $id, input: {content: "Hello @chen #one", title: "First"}) { id }`)
	on(ben, shared, `updateTweet(id: $id, input: {hashtags: ["two"], category: Tech}) { id }`)
	on(ben, upload(ben, 6), `setAvatar(imageId: $id) { id }`)
	as(ben).Do(`mutation($cover: ID) { createFootprint(input: {occurAt: 20100304, coverImageId: $cover}) { id } }`,
		vars{"cover": upload(ben, 7)})

	withdrawn = post(chen, vars{"content": secret})
	for _, id := range []string{withdrawn, shared, post(dara, vars{"content": "Later"})} {
		on(ben, id, `likeTweet(id: $id) { id } favoriteTweet(id: $id) { id } reactToTweet(id: $id, reaction: FIRE) { id }
			trackTweets(events: [{tweetId: $id, state: CLICKED}])`)
	}
	on(ben, shared, `trackTweets(events: [{tweetId: $id, state: CLICKED}])`)
	on(ben, withdrawn, `reportTweet(id: $id, category: SPAM, comment: "Odd")`)
	pictured := post(dara, vars{"content": "Soon removed", "idempotencyKey": "k", "imageIds": []string{upload(dara, 8)}})
	on(emil, pictured, `reportTweet(id: $id)`)
	on(dara, pictured, `removeTweet(id: $id)`)
	as(ben).Do(`{ searchTweets(query: "boat") { nodes { id } } }`, nil)
	as(ben).Do(`mutation { updateEmailPreferences(input: {language: ZH_HANT, digest: false}) { digest } }`, nil)
	kept := as(farah).Do(`mutation { createGroup(createGroupInput: {name: "Kept", userIds: [2, 3, 6]}) { id } }`, nil).
		Get("createGroup.id")
	on(chen, kept.String(), `acceptGroup(id: $id) { id }`)
	as(farah).Do(`mutation($password: String) { deleteAccount(password: $password) }`, vars{"password": demo.Password})
	as(ada).Do(`mutation { suspendUser(id: 9, reason: "Spam") { id } announce(title: "News", text: "We move") { id } }`, nil)
	settle(t, node)
	as(dara).Do(`mutation { markAllNotificationsRead }`, nil)
	on(chen, withdrawn, `setTweetPermissions(id: $id, input: {inheritViewPermissions: false, inheritEditPermissions: true}) { id }`)
	as(ben).Do(`mutation { blockUser(id: 5) { id } muteUser(id: 7) { id } updateProfile(input: {showAges: false}) { id } }`, nil)
	settle(t, node)
	return node, withdrawn
}

// settle does the worker's jobs.
func settle(t *testing.T, node *apptest.Node) {
	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	require.NoError(t, node.App.CatchUp(t.Context()))
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
}

func exported(t *testing.T, node *apptest.Node) string {
	var out bytes.Buffer
	lines, err := node.App.Exporter.Export(t.Context(), &out)
	require.NoError(t, err)
	require.Equal(t, strings.Count(out.String(), "\n"), lines)
	return out.String()
}

const everything = `{
	me { userName email emailVerified isAdmin birthday showAges card { slug isOn pinnedFootprint { id } } avatar { id width alt }
		followees { nodes { id } } followers { nodes { id } } tweetCount drafts { nodes { ...Tweet } }
		storybook { nodes { ...Tweet bowls(limit: 5) { nodes { id isAccepted pushCount } } } } }
	paginateTweets(limit: 40) { nodes { ...Tweet } }
	history: feed(kind: HISTORY) { nodes { id } } favorites: feed(kind: FAVORITES) { nodes { id } }
	myGroups { nodes { id name viewerAccepted creator { id } users { id } parentGroup { id } createdAt updatedAt } }
	blockedUsers { nodes { id } } mutedUsers { nodes { id } } questionnaire { questions { answer } }
	emailPreferences { language digest } unreadNotificationCount
	notifications { nodes { kind actors { id } actorCount tweet { id } title text read createTime } }
	searchTweets(query: "hello", orderBy: NEWEST) { nodes { id } } trendingKeywords { word count }
}
fragment Tweet on Tweet {
	id authorId title content hashtags category location parentTweetId createTime updateTime version lastEditor { id userName }
	occurAt footprintKind isMilestone authorAge viewerCanEdit replyCount likeCount favoriteCount viewCount exposureCount
	viewerLiked viewerReaction reactionCounts { total } images { id width height alt } cover { id }
	revisions(limit: 4) { nodes { version editor { id } title content hashtags createTime } }
	permissions { inheritViewPermissions viewPermissionsGroupIds }
}`

func TestAnExportGivesTheSameAnswersInAnotherInstallation(t *testing.T) {
	t.Parallel()
	old, _ := livedIn(t)
	file := exported(t, old)
	for kind := range strings.FieldsSeq("user group nesting image tweet footprint bowl revision follow block mute like favorite " +
		"reaction track push answer card searchHistory spentKey emailPreferences notification " +
		"groupResponse notificationActor notificationsRead report reportedImage auditEntry") {
		assert.Contains(t, file, `{"type":"`+kind+`",`)
	}

	site := apptest.NewSite(t) // on MySQL and MinIO, when the tests have them
	site.Server.Worker = false
	moved := site.Start(t)
	moved.Import(file)
	again, err := moved.App.Importer.Import(t.Context(), strings.NewReader(file))
	require.NoError(t, err)
	assert.Zero(t, again.Added)
	settle(t, moved)
	require.NoError(t, moved.App.Images.Sweep(t.Context()))

	// MySQL respaces the JSON that it stores.
	linesOf := func(text string) []string { return strings.Split(strings.ReplaceAll(text, ", ", ","), "\n") }
	assert.Equal(t, linesOf(file), linesOf(exported(t, moved)))
	for _, user := range []int64{ada, ben, chen, dara, emil, 7} {
		assert.JSONEq(t, old.As(user).Do(everything, nil).Raw, moved.As(user).Do(everything, nil).Raw, user)
	}
	const forAdministrators = `{ user(id: 9) { suspendedReason } gone: user(id: 6) { id }
		reports { nodes { id reporter { id } category comment snapshot { content images { id alt } } } }
		auditLog { nodes { id action reason } } }`
	assert.JSONEq(t, old.As(ada).Do(forAdministrators, nil).Raw, moved.As(ada).Do(forAdministrators, nil).Raw)
	picture := moved.As(ada).Do(`{ reports { nodes { snapshot { images { url } } } } }`, nil).
		Get("reports.nodes.1.snapshot.images.0")
	assert.Equal(t, http.StatusOK, moved.Fetch(picture.Get("url").Str).Status)

	const login = `mutation($name: String!, $password: String!) {
		login(login: $name, password: $password) { user { avatar { url } } } }`
	avatar := moved.Do(login, vars{"name": "ben", "password": demo.Password}).Get("login.user.avatar.url").String()
	assert.Equal(t, old.Fetch(avatar).Body, moved.Fetch(avatar).Body)
	assert.Equal(t, "image/jpeg", moved.Fetch(avatar).Header.Get("Content-Type"))
	moved.Fails("UNAUTHENTICATED", login, vars{"name": "farah", "password": demo.Password})
}

func TestADownloadHasOnesOwnDataAndNothingElse(t *testing.T) {
	t.Parallel()
	node, withdrawn := livedIn(t)
	assert.Equal(t, http.StatusUnauthorized, node.Request(http.MethodGet, "/download", nil).Status)
	download := node.As(ben).Request(http.MethodGet, "/download", nil)
	require.Equal(t, http.StatusOK, download.Status)
	assert.Equal(t, "no-store", download.Header.Get("Cache-Control"))

	kinds := map[string]int{}
	gjson.ForEachLine(download.Body, func(line gjson.Result) bool {
		kinds[line.Get("type").String()]++
		for _, key := range []string{"userId", "authorId", "uploaderId", "creatorId", "followerId", "reporterId"} {
			assert.Contains(t, []string{"", "2"}, line.Get(key).String(), line.Raw)
		}
		return true
	})
	for kind := range strings.FieldsSeq("tweet footprint block mute like favorite reaction track " +
		"searchHistory emailPreferences report") {
		assert.Positive(t, kinds[kind], kind)
	}
	assert.Equal(t, []int{1, 2}, []int{kinds["user"], kinds["image"]})
	assert.Contains(t, download.Body, "ben@example.org")
	for _, foreign := range []string{secret, withdrawn, "passwordHash", "ada@example.org"} {
		assert.NotContains(t, download.Body, foreign)
	}
}

func TestNothingOfADeletedAccountIsExportedOrFound(t *testing.T) {
	t.Parallel()
	node, _ := livedIn(t)
	const find = `{ searchUsers(query: "ben") { nodes { id } } deleted: searchUsers(query: "deleted") { nodes { id } } }`
	require.JSONEq(t, `[["2"],[]]`, node.Do(find, nil).Get("[searchUsers.nodes.#.id,deleted.nodes]").Raw)
	node.As(ben).Do(`mutation($password: String) { deleteAccount(password: $password) }`, vars{"password": demo.Password})
	require.NoError(t, node.App.Reindex(t.Context(), func(int) {}))

	assert.JSONEq(t, `[[],[]]`, node.Do(find, nil).Get("[searchUsers.nodes,deleted.nodes]").Raw)
	file := exported(t, node)
	assert.NotContains(t, file, "ben@example.org")
	gjson.ForEachLine(file, func(line gjson.Result) bool {
		if line.Get("type").Str == "heldName" { // hashes, under the tombstone's id
			return assert.NotContains(t, line.Raw, "ben")
		}
		for _, key := range []string{"userId", "authorId", "uploaderId", "followerId", "followeeId", "otherId", "actorId"} {
			assert.NotEqual(t, "2", line.Get(key).String(), line.Raw)
		}
		return true
	})
}

func TestIDsThatAnExportStillHoldsAreNotGivenOutAgain(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	node.Import(`{"type":"notificationsRead","userId":1,"upTo":0,"later":[1,2,3]}`,
		`{"type":"auditEntry","id":1,"action":"REPORT_DISMISSED","actorId":1,"subjectId":2,"reportId":7,"createTime":1}`)
	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "user1", true))
	users[2].Do(`mutation { followUser(id: 1) { id } reportUser(id: 1) }`, nil)
	settle(t, node)
	answer := users[1].Do(`{ unreadNotificationCount reports { nodes { id } } }`, nil)
	assert.EqualValues(t, 1, answer.Get("unreadNotificationCount").Int())
	assert.Greater(t, answer.Get("reports.nodes.0.id").Int(), int64(7))
}
