package notify_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

func TestUndoingAndRedoingNotifiesOnce(t *testing.T) {
	c := start(t, 2)
	id := c.post(1, "mine")
	for range 2 {
		c.do(2, "followUser", 1)
		c.do(2, "likeTweet", id)
		c.mutate(2, `reactToTweet(id: %q, reaction: FIRE)`, id)
		c.do(1, "likeTweet", id)
		c.do(2, "unfollowUser", 1)
		c.do(2, "unlikeTweet", id)
		c.do(2, "removeReaction", id)
		c.deliver()
		c.users[1].Do(`mutation { markAllNotificationsRead }`, nil)
	}
	c.expect(1, "REACTION 2: mine (read)", "LIKE 2: mine (read)", "FOLLOWED 2 (read)")
	assert.Equal(t, []event.Letter{{Kind: "FOLLOWED", UserID: 1, ActorID: 2}}, c.letters)
}

func TestLinesKeepTheOrderOfTheirEvents(t *testing.T) {
	c := start(t, 3)
	id := c.post(1, "mine")
	c.do(2, "likeTweet", id)
	c.do(2, "followUser", 1)
	c.do(3, "likeTweet", id)
	c.do(3, "followUser", 1)
	c.expect(1, "FOLLOWED 3", "LIKE 3 2 of 2: mine", "FOLLOWED 2")
}

func TestLikesFoldIntoOneLineThatLeavesOutTheShunned(t *testing.T) {
	c := start(t, 6)
	id := c.post(1, "mine")
	c.do(2, "likeTweet", id)
	first := c.inbox(1)[0].Get("id").Str
	c.users[1].Do(`mutation($ids: [ID!]!) { markNotificationsRead(ids: $ids) { id } }`, vars{"ids": first})
	c.expect(1, "LIKE 2: mine (read)")
	for user := 3; user <= 6; user++ {
		c.do(user, "likeTweet", id)
	}
	c.expect(1, "LIKE 6 5 4 of 5: mine")
	assert.Equal(t, first, c.inbox(1)[0].Get("id").Str)

	c.do(1, "muteUser", 6)
	c.do(2, "blockUser", 1)
	c.expect(1, "LIKE 5 4 3 of 3: mine")
	for user := 3; user <= 5; user++ {
		c.do(1, "blockUser", user)
	}
	c.expect(1)
	c.do(1, "unmuteUser", 6)
	c.expect(1, "LIKE 6: mine")
}

func TestRepliesMentionsAndEdits(t *testing.T) {
	c := start(t, 4)
	root := c.post(1, "root", `permissions: {inheritViewPermissions: true, inheritEditPermissions: false,
		editPermissionsUserIds: [2]}`)
	c.reply(2, root, "@user1 @USER3. me@user4")
	c.reply(1, root, "my own, @user1")
	c.reply(2, root, "unseen @user4", "permissions:", viewers("", ""))
	c.deliver()
	c.mutate(2, `updateTweet(id: %q, input: {content: "謝謝@user3你好"})`, root)
	c.mutate(1, `updateTweet(id: %q, input: {content: "@user3"})`, root)

	c.expect(1, "EDITED 2: @user3", "REPLY 2: @user1 @USER3. me@user4")
	c.expect(2, "EDIT_GRANTED 1: @user3")
	c.expect(3, "MENTION 2: @user3", "MENTION 2: @user1 @USER3. me@user4")
	c.expect(4)
}

func TestFootprintsAndBowls(t *testing.T) {
	c := start(t, 4)
	c.Import(`{"type":"follow","followerId":2,"followeeId":1}`, `{"type":"follow","followerId":3,"followeeId":1}`,
		`{"type":"follow","followerId":4,"followeeId":1}`)
	c.do(4, "muteUser", 1)
	id := c.mutate(1, `createFootprint(input: {content: "job", permissions: %s})`, viewers("2, 4", ""))
	c.expect(1)
	c.expect(2)

	c.do(1, "publishFootprint", id)
	bowl := c.mutate(2, `createBowl(input: {footprintId: %q, content: "advice"})`, id)
	for _, mutation := range []string{"acceptBowl", "unacceptBowl", "acceptBowl"} {
		c.do(1, mutation, bowl)
	}
	c.expect(1, "BOWL 2: advice")
	c.expect(2, "BOWL_ACCEPTED 1: advice", "VIEW_GRANTED 1: job", "NEW_FOOTPRINT 1: job")
	c.expect(3)
	c.expect(4)
	assert.Equal(t, []event.Letter{
		{Kind: "NEW_FOOTPRINT", UserID: 2, ActorID: 1, TweetSeq: 2}, {Kind: "BOWL", UserID: 1, ActorID: 2, TweetSeq: 3},
	}, c.letters)
}

func TestBeingGivenAccess(t *testing.T) {
	c := start(t, 4)
	inner := c.mutate(1, `createGroup(createGroupInput: {name: "inner", userIds: [1, 2]})`)
	outer := c.mutate(1, `createGroup(createGroupInput: {name: "outer", userIds: [3], groupIds: [%s]})`, inner)
	id := c.post(1, "plans", "permissions:", viewers("3", ""))
	c.expect(2, "ADDED_TO_GROUP 1: outer", "ADDED_TO_GROUP 1: inner")
	c.expect(3, "VIEW_GRANTED 1: plans", "ADDED_TO_GROUP 1: outer")

	c.share(1, id, viewers("", outer))
	c.expect(1)
	c.expect(2, "VIEW_GRANTED 1: plans", "ADDED_TO_GROUP 1: outer", "ADDED_TO_GROUP 1: inner")
	c.expect(3, "VIEW_GRANTED 1: plans", "ADDED_TO_GROUP 1: outer")

	c.mutate(1, `removeGroupMembers(id: %s, userIds: [2])`, inner)
	c.mutate(1, `addGroupMembers(id: %s, userIds: [4])`, inner)
	c.expect(2)
	c.expect(4, "ADDED_TO_GROUP 1: inner")
}

func TestRepliersAreToldOfAWiderAudience(t *testing.T) {
	c := start(t, 5)
	root := c.post(1, "root")
	middle := c.reply(1, root, "middle")
	c.reply(2, middle, "inherits")
	own := c.reply(3, root, "own list", "permissions:", viewers("2", ""))
	c.reply(2, own, "below")
	news := func(user int) (told []string) {
		for _, node := range c.inbox(user) {
			if node.Get("kind").Str == "AUDIENCE_WIDENED" {
				told = append(told, describe(node))
			}
		}
		return told
	}

	c.share(1, root, viewers("2, 3, 4", ""))
	c.share(1, root, viewers("2, 3", ""))
	assert.Empty(t, news(2), "narrowing is no news")
	c.share(1, root, viewers("2, 5", ""))
	assert.Equal(t, []string{"AUDIENCE_WIDENED 1: inherits"}, news(2))
	c.share(1, root, viewers("2, 3, 5", ""))
	c.share(3, own, inherited)
	c.share(1, root, viewers("2, 3, 4, 5", ""))
	assert.Equal(t, []string{
		"AUDIENCE_WIDENED 1: below", "AUDIENCE_WIDENED 1: inherits", "AUDIENCE_WIDENED 3: below", "AUDIENCE_WIDENED 1: inherits",
		"AUDIENCE_WIDENED 1: inherits",
	}, news(2))
	assert.Equal(t, []string{"AUDIENCE_WIDENED 1: own list"}, news(3))
	assert.Empty(t, news(1))
}

func TestAdministratorsWords(t *testing.T) {
	c := start(t, 3)
	require.NoError(t, c.App.Accounts.SetAdmin(t.Context(), "user1", true))
	const announce = `mutation($title: String!, $text: String!) { announce(title: $title, text: $text) { id } }`
	c.users[0].Fails("UNAUTHENTICATED", announce, vars{"title": "a", "text": "b"})
	c.users[2].Fails("FORBIDDEN", announce, vars{"title": "a", "text": "b"})
	for field, input := range map[string]vars{
		"title": {"title": " ", "text": "b"}, "text": {"title": "a", "text": strings.Repeat("b", 5001)},
	} {
		assert.Equal(t, field, c.users[1].Fails("BAD_USER_INPUT", announce, input).Get("extensions.field").Str)
	}

	c.do(2, "blockUser", 1)
	c.do(3, "followUser", 2)
	c.deliver()
	id := c.users[1].Do(announce, vars{"title": "Hello", "text": "It's new"}).Get("announce.id").Str
	c.write(func(ctx context.Context, tx *changelog.Tx) error {
		return c.App.Notifications.Tell(ctx, tx, account.Notice{UserID: 2, Kind: "TWEET_REMOVED", Text: "spam"})
	})
	followed := c.inbox(2)[2].Get("id").Str
	marked := c.users[3].Do(`mutation($ids: [ID!]!) { markNotificationsRead(ids: $ids) { kind read } }`,
		vars{"ids": []string{id, followed, "nonsense"}})
	assert.JSONEq(t, `[{"kind": "ANNOUNCEMENT", "read": true}]`, marked.Get("markNotificationsRead").Raw)
	c.expect(2, "TWEET_REMOVED: spam", "ANNOUNCEMENT: Hello: It's new", "FOLLOWED 3")
	c.expect(3, "ANNOUNCEMENT: Hello: It's new (read)")
	require.Len(t, c.letters, 4)
	assert.Equal(t, event.Letter{Kind: "ANNOUNCEMENT", UserID: 3, Title: "Hello", Text: "It's new"}, c.letters[3])
}
