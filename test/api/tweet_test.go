package api

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestHashtagsAreThoseGivenThenThoseFound(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	for _, c := range []struct {
		given   []string
		content string
		want    []string
	}{
		{nil, "None here, nor in a#b, #123 or https://example.org/#top", nil},
		{[]string{"go", "#Rust"}, "#zig and #RUST, #Zig", []string{"#go", "#Rust", "#zig"}},
		{[]string{"Go", "#go", "ＧＯ"}, "Once", []string{"#Go"}},
		{nil, "#café #cafe", []string{"#café", "#cafe"}},
		{nil, "今天#修船日#很好", []string{"#修船日"}},
		{nil, "＃日本語 #ภาษาไทย #می\u200cخواهم", []string{"#日本語", "#ภาษาไทย", "#می\u200cخواهم"}},
	} {
		id := ada.Post(vars{"content": c.content, "hashtags": c.given})
		assert.Equal(t, c.want, texts(readTweet(ada, id, "hashtags").Get("hashtags")), c.content)
	}
}

func TestACategoryIsWrittenBareOrQuotedInAnyCase(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	const create = `mutation { createTweet(createTweetInput: {content: "Hello", category: %s}) { category } }`
	for _, literal := range []string{`Tech`, `"Tech"`, `TECH`, `"tech"`} {
		assert.Equal(t, "Tech", ada.Do(fmt.Sprintf(create, literal), nil).Get("createTweet.category").String())
	}
	for _, literal := range []string{`Cooking`, `"Cooking"`, `3`, `true`, `[Tech]`, `{name: Tech}`} {
		assertField(t, "category", ada.Fails(badInput, fmt.Sprintf(create, literal), nil))
	}
	id := ada.Post(vars{"content": "By variable", "category": "sPORT"})
	assert.JSONEq(t, `{"category":"Sport"}`, readTweet(ada, id, "category").Raw)
}

func TestTextComesBackAsItWasSent(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	ada := site.Start(t).Users(1)[1]
	const content = "  '); -- \"quoted\" \\ <b>&amp;</b>\n\t👩‍🔧 e\u0301 שלום ? %s\u2028 "
	id := ada.Post(vars{"content": content})
	assert.Equal(t, content, readTweet(site.Start(t).Client, id, "content").Get("content").String())
}

func TestTweetsComeInTheOrderAsked(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(1)
	first, second := users[1].Post(vars{"content": "1"}), users[1].Post(vars{"content": "2"})
	hidden := users[1].Post(vars{"content": "3", "permissions": permissions(&list{}, nil)})
	ids := []string{second, hidden, first, unknownTweet, second}
	assert.JSONEq(t, `{"tweets":[{"content":"2"},null,{"content":"1"},null,{"content":"2"}]}`,
		users[0].Do(`query($ids: [ID!]!) { tweets(ids: $ids) { content } }`, vars{"ids": ids}).Raw)
}

func TestTheAuthorOrAnAdministratorRemovesATweet(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(3)
	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "user3", true))
	const remove = `mutation($id: ID!) { removeTweet(id: $id) }`
	for _, remover := range []*client{users[1], users[3]} {
		root := users[1].Post(vars{"content": "Root", "permissions": permissions(nil, &list{users: []int{2}})})
		reply := users[2].Post(vars{"content": "Reply", "parentTweetId": root})
		users[0].Fails(unauthenticated, remove, vars{"id": root})
		users[2].Fails(forbidden, remove, vars{"id": root})
		users[1].Fails(forbidden, remove, vars{"id": reply})

		remover.Do(remove, vars{"id": root})
		assert.Equal(t, "null", readTweet(users[1], reply, "id").Raw)
		assert.JSONEq(t, `{"audience":"DETACHED"}`, readTweet(users[2], reply, "audience").Raw)
		remover.Fails(notFound, remove, vars{"id": root})
	}
}

func TestEachMutationOfARequestSeesThoseBefore(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(2)[1]
	id := ada.Post(vars{"content": "Old"})
	makeGroup(ada, vars{"name": "Old"})
	readTweet(ada, id, "content replyCount author { firstName }") // fills the caches

	const operation = `mutation($id: ID!) {
		a: createTweet(createTweetInput: {content: "1", parentTweetId: $id}) { parent { ...state } }
		b: updateTweet(id: $id, input: {content: "New"}) { ...state }
		updateProfile(input: {firstName: "Ada"}) { firstName }
		c: createTweet(createTweetInput: {content: "2", parentTweetId: $id}) { parent { ...state } }
		d: setTweetPermissions(id: $id, input: {
			inheritViewPermissions: false, viewPermissionsGroupIds: [1], inheritEditPermissions: true
		}) { permissions { viewGroups { name } } }
		renameGroup(id: 1, name: "New") { name }
		addGroupMembers(id: 1, userIds: [2]) { name members { nodes { id } } }
	}
	fragment state on Tweet { content replyCount replies { nodes { content } } author { firstName } }`
	assert.JSONEq(t, `{
		"a": {"parent":
			{"content":"Old","replyCount":1,"replies":{"nodes":[{"content":"1"}]},"author":{"firstName":null}}},
		"b": {"content":"New","replyCount":1,"replies":{"nodes":[{"content":"1"}]},"author":{"firstName":null}},
		"updateProfile": {"firstName":"Ada"},
		"c": {"parent": {"content":"New","replyCount":2,"replies":{"nodes":[{"content":"2"},{"content":"1"}]},
			"author":{"firstName":"Ada"}}},
		"d": {"permissions":{"viewGroups":[{"name":"Old"}]}},
		"renameGroup": {"name":"New"},
		"addGroupMembers": {"name":"New","members":{"nodes":[{"id":"2"}]}}
	}`, ada.Do(operation, vars{"id": id}).Raw)
}
