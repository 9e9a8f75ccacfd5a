package safety

import (
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	createTweet    = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`
	updateTweet    = `mutation($id: ID!, $content: String = "Rewritten") { updateTweet(id: $id, input: {content: $content}) { id } }`
	setPermissions = `mutation($id: ID!, $input: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $input) { id } }`
	removeTweet    = `mutation($id: ID!) { removeTweet(id: $id) }`
)

var inherit = vars{"inheritViewPermissions": true, "inheritEditPermissions": true}

func forGroup(id int) vars {
	return vars{"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsGroupIds": []int{id}}
}

func groupLine(id int, userIDs string) string {
	return fmt.Sprintf(`{"type":"group","id":%d,"name":"Group %[1]d","creatorId":1,"userIds":%s}`, id, userIDs)
}

func answer(author *client, parent, content string) string {
	return author.Post(vars{"content": content, "parentTweetId": parent})
}

func answering(parent string) vars {
	return vars{"input": vars{"content": "More", "parentTweetId": parent}}
}

func share(author *client, id string, permissions vars) {
	author.Do(setPermissions, vars{"id": id, "input": permissions})
}

// act calls a mutation that takes an id and gives an object.
func act(actor *client, mutation string, id any) { actor.Do(acting(mutation), vars{"id": id}) }

func acting(mutation string) string { return `mutation($id: ID!) { ` + mutation + `(id: $id) { id } }` }

func read(viewer *client, id, fields string) string {
	return viewer.Do(`query($id: ID!) { tweet(id: $id) { `+fields+` } }`, vars{"id": id}).Get("tweet").Raw
}

// contents are those of a list's first page.
func contents(viewer *client, list string) (found []string) {
	for _, content := range viewer.Do(`{ list: `+list+` { nodes { content } } }`, nil).Get("list.nodes.#.content").Array() {
		found = append(found, content.Str)
	}
	return found
}

func threadOf(id string) string { return `thread(id: "` + id + `")` }

// viewersOf lists who among some clients can see a tweet.
func viewersOf(users []*apptest.Client, id string) (viewers []int) {
	for n, user := range users {
		if sees(user, id) {
			viewers = append(viewers, n)
		}
	}
	return viewers
}

// news does the worker's part, and gives a person's notifications of some kinds, the latest first, as "KIND content".
func (c *community) news(reader *client, kinds ...string) (lines []string) {
	require.NoError(c.t, c.App.Worker.Drain(c.t.Context()))
	require.NoError(c.t, c.App.Notifications.Deliver(c.t.Context()))
	page := reader.Do(`{ notifications(limit: 100) { nodes { kind tweet { content } } } }`, nil)
	for _, n := range page.Get("notifications.nodes").Array() {
		if kind := n.Get("kind").Str; strings.Contains(" "+strings.Join(kinds, " ")+" ", " "+kind+" ") {
			lines = append(lines, kind+" "+n.Get("tweet.content").Str)
		}
	}
	return lines
}
