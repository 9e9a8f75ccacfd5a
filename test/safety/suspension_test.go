package safety

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func trending(c *community) string {
	return c.Do(`{ trendingKeywords(kind: HASHTAG) { word count } }`, nil).Get("trendingKeywords.#.[word,count]").Raw
}

func TestASuspendedPersonLeavesTrendsAndRecommendations(t *testing.T) {
	c := start(t)
	there := c.site.Start(t)
	users := c.Users(3)
	admin, reader := users[1], users[3].On(there)
	c.makeAdmin("user1")
	users[1].Post(vars{"content": "#sea"})
	users[2].Post(vars{"content": "#sea"})
	reader.Do(`mutation($id: ID!) { likeTweet(id: $id) { id } followUser(id: 2) { id } }`,
		vars{"id": users[2].Post(vars{"content": "#pills"})})
	require.NoError(t, c.App.Rankings.Rank(t.Context()))
	expect := func(trends string, authors ...string) {
		t.Helper()
		assert.JSONEq(t, trends, trending(c))
		for _, viewer := range []*client{reader, there.Client} {
			var got []string
			for _, id := range viewer.Do(`{ feed { nodes { author { id } } } }`, nil).Get("feed.nodes.#.author.id").Array() {
				got = append(got, id.Str)
			}
			assert.ElementsMatch(t, authors, got)
		}
	}
	expect(`[["#sea",2],["#pills",1]]`, "1", "2", "2")
	admin.Do(suspend, vars{"id": 2})
	expect(`[["#sea",1]]`, "1")
	assert.Len(t, reader.Do(`{ feed(kind: FOLLOWING) { nodes { id } } }`, nil).Get("feed.nodes").Array(), 2)

	c.Import(`{"type":"user","id":4,"userName":"spammer","suspendedReason":"Spam"}`,
		fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":4,"content":"#watches"}`, numbered(1)))
	expect(`[["#sea",1]]`, "1")
	admin.Do(lift, vars{"id": 2})
	expect(`[["#sea",2],["#pills",1]]`, "1", "2", "2")
}

func TestTheWorkerTakesAProlificSpammerOutOfTrends(t *testing.T) {
	c := start(t)
	admin := c.Users(2)[1]
	c.makeAdmin("user1")
	var lines []string
	for n := range 1300 {
		lines = append(lines, fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":2,"content":"#pills"}`, numbered(n+1)))
	}
	c.Import(lines...)
	settled := func() string {
		require.NoError(t, c.App.Worker.Drain(t.Context()))
		require.NoError(t, c.App.Trends.Work(t.Context()))
		return trending(c)
	}
	assert.JSONEq(t, `[["#pills",1]]`, settled())
	admin.Do(suspend, vars{"id": 2})
	assert.JSONEq(t, `[]`, settled())
	admin.Do(lift, vars{"id": 2})
	assert.JSONEq(t, `[["#pills",1]]`, settled())
}
