package api

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestATweetThatIsTwiceOnAPageHasItsReplyCountBothTimes(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(1)
	id := users[1].Post(vars{"content": "Hello"})
	users[1].Post(vars{"content": "Reply", "parentTweetId": id})
	counts := users[0].Do(`query($id: ID!) { tweets(ids: [$id, $id]) { replyCount } }`, vars{"id": id})
	assert.Equal(t, "[1,1]", counts.Get("tweets.#.replyCount").Raw)
}

func TestExposuresOfMoreTweetsThanOneWriteTakesAreAllWrittenBack(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	users := node.Users(1)
	var lines, ids []string
	for _, n := range oneTo(1100) {
		lines, ids = append(lines, importedTweet(n, 1, 1_700_000_000)), append(ids, numbered(n))
	}
	node.Import(lines...)
	exposures := func() (total int64) {
		for some := range slices.Chunk(ids, 550) {
			tweets := users[0].Do(`query($ids: [ID!]!) { tweets(ids: $ids) { exposureCount } }`, vars{"ids": some})
			for _, count := range tweets.Get("tweets.#.exposureCount").Array() {
				total += count.Int()
			}
		}
		return total
	}
	require.Zero(t, exposures())
	track(users[1], "EXPOSED", ids...)
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
	assert.EqualValues(t, len(ids), exposures())
}

func TestAFollowThatIsTwiceInAnImportCountsOnce(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	const line = `{"type":"follow","followerId":1,"followeeId":2}`
	node.Import(line, line)
	assert.EqualValues(t, 1, users[0].Do(`{ user(id: 2) { followerCount } }`, nil).Get("user.followerCount").Int())
}

func TestAReplyThatIsRefusedOnceItIsStoredIsNotCounted(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	id := users[1].Post(vars{"content": "No footprint"})
	users[2].Post(vars{"content": "Reply", "parentTweetId": id})
	require.EqualValues(t, 1, readTweet(users[0], id, "replyCount").Get("replyCount").Int())
	users[2].Fails(badInput, `mutation($id: ID!) { createBowl(input: {footprintId: $id, content: "Advice"}) { id } }`,
		vars{"id": id})
	assert.EqualValues(t, 1, readTweet(users[0], id, "replyCount").Get("replyCount").Int())
}
