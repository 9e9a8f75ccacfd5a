package transfer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/transfer"
)

const chen = `{"type":"user","id":3,"userName":"chen"}`

func update(t *testing.T, node *apptest.Node, lines ...string) (transfer.Summary, error) {
	t.Helper()
	return node.App.Importer.Update(t.Context(), strings.NewReader(strings.Join(lines, "\n")))
}

// requireApplied sees a line refused with its difference named, then applied, and then present.
func requireApplied(t *testing.T, node *apptest.Node, line, difference string) {
	t.Helper()
	_, err := load(t, node, line)
	require.ErrorContains(t, err, difference)
	require.ErrorContains(t, err, "; import with --update to apply that")
	summary, err := update(t, node, line)
	require.NoError(t, err)
	require.Equal(t, transfer.Summary{Updated: 1}, summary, line)
	summary, err = load(t, node, line)
	require.NoError(t, err)
	require.Equal(t, transfer.Summary{Present: 1}, summary, line)
}

func viewList(more string) string {
	return `,"permissions":{"inheritViewPermissions":false,"inheritEditPermissions":true` + more + `}`
}

func TestAChangedRosterIsRefusedUntilItIsApplied(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	roster := func(ids string) string {
		return `{"type":"group","id":50,"name":"Cohort","creatorId":1,"groupIds":[],"userIds":` + ids + `}`
	}
	child := `{"type":"group","id":51,"name":"Inside","creatorId":1,"parentGroupId":50}`
	node.Import(ada, ben, chen, roster("[1,2]"), child, tweet(1, viewList(`,"viewPermissionsGroupIds":[50]`)))
	former, newcomer := node.As(2), node.As(3)
	require.JSONEq(t, `["1"]`, timeline(former))

	requireApplied(t, node, roster("[1,3]"), "line 1: group 50 differs from what is stored: userIds adds [3] and leaves out [2]")
	assert.JSONEq(t, `[]`, timeline(former))
	assert.JSONEq(t, `["1"]`, timeline(newcomer))
	assert.Equal(t, `["51"]`, node.As(1).Do(`{ group(id: 50) { subgroupIds } }`, nil).Get("group.subgroupIds").Raw)

	requireApplied(t, node, `{"type":"group","id":50,"name":"Cohort","creatorId":1}`, "userIds leaves out [1,3]")
	assert.JSONEq(t, `[]`, timeline(newcomer))
	requireApplied(t, node, strings.Replace(child, `50}`, `50,"userIds":[2]}`, 1), "userIds adds [2]")
	assert.JSONEq(t, `["1"]`, timeline(former))
	node.Import(staff)
	requireApplied(t, node, strings.Replace(child, `50}`, `1,"userIds":[2]}`, 1), "parentGroupId is 1, not 50")
	assert.JSONEq(t, `[]`, timeline(former))
	requireApplied(t, node, `{"type":"group","id":51,"creatorId":1,"isDeleted":true}`, "isDeleted is true, not false")
	assert.Equal(t, "null", former.Do(`{ group(id: 51) { id } }`, nil).Get("group").Raw)
}

func TestAUsersLineChangesOnlyWhatItGives(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(`{"type":"user","id":1,"userName":"ada","email":"ada@example.org","emailVerified":true,"lifeRole":"Pilot"}`)
	require.NoError(t, node.App.Accounts.SetFirstPassword(t.Context(), "a good passphrase"))
	signedIn := node.As(1)
	const login = `mutation { login(login: "ada", password: "a good passphrase") { user { email emailVerified lifeRole } } }`
	with := func(more string) string { return `{"type":"user","id":1,"userName":"ada",` + more + `}` }

	requireApplied(t, node, with(`"suspendedReason":"Spam"`), `suspendedReason is "Spam", not null`)
	signedIn.Fails("UNAUTHENTICATED", `{ me { id } }`, nil)
	node.Fails("FORBIDDEN", login, nil)
	node.Import(ada)
	node.Fails("FORBIDDEN", login, nil)
	requireApplied(t, node, with(`"suspendedReason":null`), `suspendedReason is null, not "Spam"`)
	requireApplied(t, node, with(`"email":"new@example.org"`), `emailVerified is false, not true`)
	assert.JSONEq(t, `{"email":"new@example.org","emailVerified":false,"lifeRole":"Pilot"}`,
		node.Do(login, nil).Get("login.user").Raw)
}

func TestAnUpdatedTweetKeepsItsHistoryAndPublishesNobodyElse(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	answer := fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":2,"content":"2","parentTweetId":%q}`, tweetID(2), tweetID(1))
	node.Import(ada, ben, chen, tweet(1, viewList(`,"viewPermissionsUserIds":[2,3]`)), answer)
	requireApplied(t, node, tweet(1, viewList(`,"viewPermissionsUserIds":[2]`)), "permissions.viewPermissionsUserIds leaves out [3]")
	assert.JSONEq(t, `[]`, timeline(node.As(3)))

	_, err := update(t, node, tweet(1, ""))
	assert.ErrorContains(t, err, "it has a view list, which a line drops only if it gives permissions")
	public := tweet(1, `,"title":"Out","permissions":{"inheritViewPermissions":true,"inheritEditPermissions":true}`)
	summary, err := update(t, node, public, answer)
	require.NoError(t, err)
	assert.Equal(t, transfer.Summary{Updated: 1, Present: 1}, summary)
	assert.JSONEq(t, `["1"]`, timeline(node.Client))
	assert.JSONEq(t, `{"revisions":{"nodes":[{"title":"Out"},{"title":null}]}}`,
		readTweet(node.As(1), 1, "revisions { nodes { title } }"))
}

func TestEveryOtherKindOfLineIsCompared(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	step := func(more string) string {
		return fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":1,"title":"Job",%s}`, tweetID(1), more)
	}
	bowl := func(more string) string {
		return fmt.Sprintf(`{"type":"bowl","id":%q,"authorId":2,"content":"Go","parentTweetId":%q%s}`, tweetID(2), tweetID(1), more)
	}
	reaction := `{"type":"reaction","userId":2,"tweetId":"` + tweetID(1) + `","reaction":"%s"}`
	const (
		answer      = `{"type":"answer","userId":1,"question":"MOTIVE","text":"%s"}`
		preferences = `{"type":"emailPreferences","userId":1,"language":"%s","declined":0}`
	)
	node.Import(ada, ben, step(`"occurAt":"2010-01"`), bowl(""), fmt.Sprintf(reaction, "FIRE"), fmt.Sprintf(answer, "Bread"),
		`{"type":"card","userId":1,"slug":"ada"}`, fmt.Sprintf(preferences, "EN"))
	for _, c := range [][2]string{
		{step(`"occurAt":"2010-01","kind":"LIFE"`), `kind is "LIFE", not "CAREER"`},
		{bowl(`,"isAccepted":true`), "isAccepted is true, not false"},
		{fmt.Sprintf(reaction, "LOVE"), `reaction is "LOVE", not "FIRE"`},
		{fmt.Sprintf(answer, "Boats"), `text is "Boats", not "Bread"`},
		{`{"type":"card","userId":1,"isOn":false}`, "isOn is false, not true"},
		{fmt.Sprintf(preferences, "ZH_HANT"), `language is "ZH_HANT", not "EN"`},
		{bowl(`,"isAccepted":true,"isHidden":true`), "isHidden is true, not false"},
		{step(`"occurAt":"2010-01","kind":"LIFE","isClosed":true`), "isClosed is true, not false"},
	} {
		requireApplied(t, node, c[0], c[1])
	}
	assert.JSONEq(t, `{"footprintKind":"LIFE","reactionCounts":{"love":1,"fire":0},"replyCount":0,"conversationIsClosed":true}`,
		readTweet(node.Client, 1, "footprintKind reactionCounts { love fire } replyCount conversationIsClosed"))

	for line, cause := range map[string]string{
		strings.Replace(bowl(""), `"authorId":2`, `"authorId":1`, 1): "authorId is 1, not 2",
		bowl(`,"createTime":5`): "createTime is 5",
		tweet(1, ""):            `type is "tweet", not "footprint"`,
		`{"type":"user","id":2,"isDeleted":true}`:  "isDeleted is true, not false",
		step(`"occurAt":"2010-01","isDraft":true`): "isDraft is true, not false",
	} {
		_, err := update(t, node, line)
		assert.ErrorContains(t, err, cause)
		assert.ErrorContains(t, err, "an import cannot change that")
	}
}

func TestAnImportDoesNotBringBackWhatWasRemoved(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	root, reply := tweet(1, ""), tweet(2, `,"parentTweetId":"`+tweetID(1)+`"`)
	node.Import(ada, ben, root, reply)
	node.As(1).Do(`mutation($id: ID!) { removeTweet(id: $id) }`, map[string]any{"id": tweetID(1)})
	node.As(2).Do(`mutation { deleteAccount }`, nil)

	_, err := load(t, node, ada, root, reply)
	assert.ErrorContains(t, err, "line 2: tweet "+tweetID(1)+" was stored and has been removed")
	_, err = load(t, node, ben)
	assert.ErrorContains(t, err, "user 2 has been deleted")
	summary, err := load(t, node, ada, reply)
	require.NoError(t, err)
	assert.Equal(t, transfer.Summary{Present: 2}, summary)
	assert.Empty(t, node.Do(`{ paginateTweets { nodes { id } } }`, nil).Get("paginateTweets.nodes").Array())
}
