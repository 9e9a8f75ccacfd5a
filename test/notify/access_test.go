package notify_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAccessIsCheckedAgainOnEveryNode(t *testing.T) {
	c := start(t, 3)
	thread := c.post(1, "thread")
	var open []string
	for i := range 48 {
		if i%6 == 0 {
			c.post(3, fmt.Sprint("@user2 ", i))
			open = slices.Insert(open, 0, fmt.Sprint("MENTION 3: @user2 ", i))
		} else {
			c.reply(1, thread, "@user2 secret")
		}
	}
	c.users[2] = c.users[2].On(c.site.Start(t))
	assert.Len(t, c.inbox(2), 48)
	c.share(1, thread, viewers("", ""))
	c.expect(2, open...)
	c.share(1, thread, inherited)
	c.do(3, "blockUser", 2)
	assert.Len(t, c.inbox(2), 40)
	c.users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": thread})
	c.expect(2)
}

func TestAnInboxIsItsOwnersAlone(t *testing.T) {
	c := start(t, 2)
	for _, operation := range []string{
		`{ notifications { hasNextPage } }`, `{ unreadNotificationCount }`,
		`mutation { markAllNotificationsRead }`, `mutation { markNotificationsRead(ids: []) { id } }`,
	} {
		c.users[0].Fails("UNAUTHENTICATED", operation, nil)
	}
	c.do(2, "followUser", 1)
	c.deliver()
	cursor := c.users[1].Do(`{ notifications { endCursor } }`, nil).Get("notifications.endCursor").Str
	c.users[2].Fails("BAD_USER_INPUT", `query($after: String) { notifications(after: $after) { endCursor } }`, vars{"after": cursor})
	c.users[1].Fails("BAD_USER_INPUT", `mutation($ids: [ID!]!) { markNotificationsRead(ids: $ids) { id } }`,
		vars{"ids": make([]string, 101)})
}

func TestSubscribersHearOfWhatIsNewAndTheirs(t *testing.T) {
	for _, transport := range apptest.Transports {
		t.Run(string(transport), func(t *testing.T) {
			c := start(t, 4)
			id := c.post(1, "mine")
			c.do(2, "followUser", 1)
			c.deliver()
			stream := c.users[1].On(c.site.Start(t)).Subscribe(transport, `subscription { notificationAdded { `+fields+` } }`, nil)
			hears := func(want string) {
				c.deliver()
				assert.Equal(t, want, describe(stream.Next().Get("notificationAdded")))
			}
			c.do(2, "likeTweet", id)
			hears("LIKE 2: mine")
			c.do(3, "likeTweet", id)
			hears("LIKE 3 2 of 2: mine")

			c.do(1, "muteUser", 4)
			c.do(4, "followUser", 1)
			c.do(3, "followUser", 2)
			c.reply(2, id, "hidden", "permissions:", viewers("", ""))
			c.do(3, "followUser", 1)
			hears("FOLLOWED 3")
			assert.NoError(t, c.App.Accounts.SetAdmin(t.Context(), "user2", true))
			c.mutate(2, `announce(title: "a", text: "b")`)
			hears("ANNOUNCEMENT: a: b")
		})
	}
}
