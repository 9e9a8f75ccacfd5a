package transfer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/transfer"
)

const (
	ada   = `{"type":"user","id":1,"userName":"ada","email":"ada@example.org"}`
	ben   = `{"type":"user","id":2,"userName":"ben"}`
	staff = `{"type":"group","id":1,"name":"Staff","creatorId":1,"userIds":[2]}`
)

func tweetID(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", n) }

// tweet is a line by user 1 whose content is its number. More keys may follow, each after a comma.
func tweet(n int, more string) string {
	return fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":1,"content":"%d"%s}`, tweetID(n), n, more)
}

func load(t *testing.T, node *apptest.Node, lines ...string) (transfer.Summary, error) {
	t.Helper()
	return node.App.Importer.Import(t.Context(), strings.NewReader(strings.Join(lines, "\n")))
}

func readTweet(c *apptest.Client, n int, fields string) string {
	return c.Do(`query($id: ID!) { tweet(id: $id) { `+fields+` } }`, apptest.Vars{"id": tweetID(n)}).Get("tweet").Raw
}

// timeline is the contents of the newest tweets, as a JSON array.
func timeline(c *apptest.Client) string {
	return c.Do(`{ paginateTweets { nodes { content } } }`, nil).Get("paginateTweets.nodes.#.content").Raw
}
