package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAnArgumentMayNameOnlyTheCaller(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	own, others := users[1].Post(vars{"content": "Mine"}), users[2].Post(vars{"content": "Theirs"})
	for _, operation := range []string{
		`query($who: ID) { paginateTweets(userId: $who) { hasNextPage } }`,
		`query($who: ID) { canViewTweet(tweetId: "` + others + `", userId: $who) }`,
		`query($who: ID) { canEditTweet(tweetId: "` + others + `", userId: $who) }`,
		`mutation($who: ID) { createTweet(createTweetInput: {content: "Hello", authorId: $who}) { id } }`,
		`mutation($who: ID) { createGroup(createGroupInput: {name: "Staff", creatorId: $who}) { id } }`,
		`mutation($who: ID) { updateTweetPermissions(id: "` + own + `", userId: $who,
			input: {inheritViewPermissions: true, inheritEditPermissions: true}) }`,
	} {
		for _, caller := range []any{nil, 1, "1"} {
			users[1].Do(operation, vars{"who": caller})
		}
		for _, someoneElse := range []any{2, 99, 0, "nobody"} {
			users[1].Fails(forbidden, operation, vars{"who": someoneElse})
			users[0].Fails(unauthenticated, operation, vars{"who": someoneElse})
		}
	}
}

func TestAnAuthorMayAskAboutOthersUnlessTheListIsSomeoneElses(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(3)
	two := &list{users: []int{2}}
	root := users[1].Post(vars{"content": "Root", "permissions": permissions(two, two)})
	inheriting := users[2].Post(vars{"content": "Reply", "parentTweetId": root})
	separate := users[2].Post(vars{
		"content": "Reply", "parentTweetId": root, "permissions": permissions(&list{users: []int{3}}, &list{}),
	})

	const ask = `query($id: ID!, $who: ID) {
		view: canViewTweet(tweetId: $id, userId: $who) edit: canEditTweet(tweetId: $id, userId: $who) }`

	assert.JSONEq(t, `{"view":true,"edit":true}`, users[1].Do(ask, vars{"id": root, "who": 2}).Raw)
	assert.JSONEq(t, `{"view":false,"edit":false}`, users[1].Do(ask, vars{"id": root, "who": 3}).Raw)
	assert.JSONEq(t, `{"view":true,"edit":false}`, users[2].Do(ask, vars{"id": separate, "who": 3}).Raw)
	users[2].Fails(forbidden, ask, vars{"id": inheriting, "who": 3})
}

func TestAnIDIsANumberOrAString(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	makeGroup(ada, vars{"name": "Staff"})
	const (
		find = `{ user(id: %s) { id } group(id: %[1]s) { id } }`
		want = `{"user":{"id":"1"},"group":{"id":"1"}}`
	)
	for literal, value := range map[string]any{`1`: 1, `"1"`: "1"} {
		assert.JSONEq(t, want, ada.Do(fmt.Sprintf(find, literal), nil).Raw)
		assert.JSONEq(t, want, ada.Do("query($id: ID!) "+fmt.Sprintf(find, "$id"), vars{"id": value}).Raw)
	}
	id := ada.Post(vars{"content": "Hello"})
	assert.Equal(t, id, readTweet(ada, strings.ToUpper(id), "id").Get("id").String())
}

func TestAMalformedIDIsOneThatNothingHas(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	makeGroup(ada, vars{"name": "Staff"})
	ada.Post(vars{"content": "Hello"})
	const find = `query($id: ID!) {
		user(id: $id) { id } group(id: $id) { id } tweet(id: $id) { id } canViewTweet(tweetId: $id)
		byAuthor: paginateTweets(filter: {authorId: $id}) { nodes { id } }
		byParent: paginateTweets(filter: {parentTweetId: $id}) { nodes { id } } }`
	for _, id := range []any{
		"", "parent123", "1x", 1.5, "1 OR 1=1", 0, -1, "18446744073709551617", "00000000-0000-0000-0000-000000000000",
	} {
		assert.JSONEq(t, `{"user":null,"group":null,"tweet":null,"canViewTweet":false,
			"byAuthor":{"nodes":[]},"byParent":{"nodes":[]}}`, ada.Do(find, vars{"id": id}).Raw, id)
		ada.Fails(notFound, removeGroup, vars{"id": id})
		ada.Fails(notFound, addMembers, vars{"id": 1, "users": []any{id}})
		ada.Fails(notFound, updateTweet, vars{"id": id, "input": vars{}})
		ada.Fails(notFound, createTweet, vars{"input": vars{"content": "Reply", "parentTweetId": id}})
		ada.Fails(notFound, createGroup, vars{"input": vars{"name": "Inside", "parentGroupId": id}})
	}
}
