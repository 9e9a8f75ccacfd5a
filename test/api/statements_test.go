package api

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAPageTakesAFixedNumberOfStatementsColdAndNoneWarm(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	reader := importThreads(t, site.Start(t))

	const page = `query($limit: Int!) { paginateTweets(limit: $limit) {
		nodes { content author { userName } parent { content author { userName } } replyCount } } }`
	cold := map[int]int64{}
	for _, limit := range []int{6, 30, 100} {
		if site.Redis != nil {
			site.Redis.Flush()
		}
		node := site.Start(t)
		statements := func() int64 {
			before := node.App.DB.Statements()
			nodes := reader.On(node).Do(page, vars{"limit": limit}).Get("paginateTweets.nodes")
			require.Len(t, nodes.Get("#.parent.author.userName").Array(), limit)
			return node.App.DB.Statements() - before
		}
		cold[limit] = statements()
		assert.Zero(t, statements(), "a warm page of %d", limit)
	}
	assert.Positive(t, cold[6])
	// The three fields load at the same time, and by chance may share a statement.
	const mostShared = 2
	assert.LessOrEqual(t, max(cold[30], cold[100]), cold[6]+mostShared, "statements by page size: %v", cold)
}

// importThreads makes the newest tweets replies that share no author, parent or list, so that each would cost a
// statement of its own if any were read one at a time. A third are restricted. It gives someone who may see them all.
func importThreads(t *testing.T, node *apptest.Node) *client {
	t.Helper()
	const threads = 120
	reader := node.Users(2*threads + 1)[2*threads+1]
	lines := []string{fmt.Sprintf(`{"type":"group","id":1,"name":"All","creatorId":1,"userIds":[%d]}`, 2*threads+1)}
	for _, n := range oneTo(2 * threads) {
		tweet := vars{"type": "tweet", "id": numbered(n), "authorId": n, "content": "Hello", "createTime": 1e9 + n}
		if n > threads {
			tweet["parentTweetId"] = numbered(n - threads)
		} else if n%3 == 0 {
			tweet["permissions"] = permissions(&list{users: []int{n}, groups: []int{1}}, nil)
		}
		lines = append(lines, string(toJSON(t, tweet)))
	}
	node.Import(lines...)
	return reader
}
