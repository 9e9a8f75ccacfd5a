// Package notify_test drives notifications through the API. Its nodes run no worker: a test delivers what is waiting
// before it looks.
package notify_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

type vars = apptest.Vars

const fields = `id kind read actor { id } actors { id } actorCount tweet { content } group { name } title text`

type community struct {
	*apptest.Node
	t       *testing.T
	site    *apptest.Site
	users   []*apptest.Client
	letters []event.Letter
}

func start(t *testing.T, users int) *community {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	c := &community{Node: site.Start(t), t: t, site: site}
	c.App.Notifications.Mail = func(_ context.Context, _ *changelog.Tx, letters []event.Letter) error {
		c.letters = append(c.letters, letters...)
		return nil
	}
	c.users = c.Users(users)
	return c
}

func (c *community) deliver() {
	c.t.Helper()
	require.NoError(c.t, c.App.Notifications.Deliver(c.t.Context()))
}

// do runs a mutation that takes an id.
func (c *community) do(user int, mutation string, id any) {
	c.users[user].Do(`mutation($id: ID!) { `+mutation+`(id: $id) { id } }`, vars{"id": id})
}

func (c *community) mutate(user int, format string, args ...any) (id string) {
	return c.users[user].Do(`mutation { it: `+fmt.Sprintf(format, args...)+` { id } }`, nil).Get("it.id").String()
}

// post takes further input as it is written in GraphQL.
func (c *community) post(user int, content string, input ...string) string {
	return c.mutate(user, `createTweet(createTweetInput: {content: %q %s})`, content, strings.Join(input, " "))
}

func (c *community) reply(user int, parent, content string, input ...string) string {
	return c.post(user, content, append(input, fmt.Sprintf("parentTweetId: %q", parent))...)
}

func (c *community) share(user int, id, permissions string) {
	c.mutate(user, `setTweetPermissions(id: %q, input: %s)`, id, permissions)
	c.deliver()
}

const inherited = `{inheritViewPermissions: true, inheritEditPermissions: true}`

func viewers(users, groups string) string {
	return `{inheritViewPermissions: false, inheritEditPermissions: true, viewPermissionsUserIds: [` + users +
		`], viewPermissionsGroupIds: [` + groups + `]}`
}

// inbox pages through a user's notifications, and holds that pages are full and that the count agrees.
func (c *community) inbox(user int) (all []gjson.Result) {
	c.t.Helper()
	c.deliver()
	const limit = 7
	unread := 0
	for variables := (vars{"limit": limit}); ; {
		data := c.users[user].Do(`query($limit: Int!, $after: String) { unreadNotificationCount
			notifications(limit: $limit, after: $after) { nodes { `+fields+` } hasNextPage endCursor } }`, variables)
		nodes := data.Get("notifications.nodes").Array()
		all, unread = append(all, nodes...), unread+len(data.Get("notifications.nodes.#(read==false)#").Array())
		if !data.Get("notifications.hasNextPage").Bool() {
			assert.EqualValues(c.t, unread, data.Get("unreadNotificationCount").Int())
			return all
		}
		require.Len(c.t, nodes, limit)
		variables["after"] = data.Get("notifications.endCursor").Str
	}
}

// expect compares an inbox, the latest first, in the form of describe.
func (c *community) expect(user int, want ...string) {
	c.t.Helper()
	var got []string
	for _, node := range c.inbox(user) {
		got = append(got, describe(node))
	}
	assert.Equal(c.t, want, got, "the inbox of user %d", user)
}

// describe gives the likes of "LIKE 4 3 2 of 5: the tweet (read)".
func describe(node gjson.Result) string {
	words := node.Get("kind").Str
	for _, id := range node.Get("actors.#.id").Array() {
		words += " " + id.Str
	}
	if count := node.Get("actorCount").Int(); count > 1 {
		words += fmt.Sprint(" of ", count)
	}
	for _, path := range []string{"tweet.content", "group.name", "title", "text"} {
		if value := node.Get(path).Str; value != "" {
			words += ": " + value
		}
	}
	if node.Get("read").Bool() {
		words += " (read)"
	}
	return words
}

func (c *community) write(change func(context.Context, *changelog.Tx) error) {
	c.t.Helper()
	require.NoError(c.t, c.App.Log.Write(c.t.Context(), change))
}
