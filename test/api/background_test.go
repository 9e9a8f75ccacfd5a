package api

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/hook"
	"github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/apptest"
)

// await polls for something that a background loop brings about.
func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting until %s", what)
	}
}

func awaitWriteBack(t *testing.T, node *apptest.Node) {
	t.Helper()
	await(t, "the counts are written back", func() bool { return !node.App.DB.Client.CountChange.Query().ExistX(t.Context()) })
}

// holdScoring takes the turn to score, as a node elsewhere would. Call it before any worker starts.
func holdScoring(t *testing.T, site *apptest.Site) {
	t.Helper()
	mine, err := site.Open(t).Worker.Claim(t.Context(), "score", time.Hour)
	require.NoError(t, err)
	require.True(t, mine)
}

func TestAWorkerWritesAnotherNodesCountsBackUnasked(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	holdScoring(t, site) // scoring writes back too, and would hide a missing loop
	site.Start(t)
	site.Server.Worker = false
	node := site.Start(t)
	users := node.Users(3)
	id := users[1].Post(vars{"content": "Hello"})
	assert.Equal(t, "[0,0,0,0]", countsOf(users[0], id))

	engage(users[2], "likeTweet", id)
	engage(users[2], "favoriteTweet", id)
	track(users[2], "CLICKED", id)
	awaitWriteBack(t, node)
	assert.Equal(t, "[1,1,1,1]", countsOf(users[0], id))

	// An exposure alone reaches a cached count only by being written back.
	track(users[3], "EXPOSED", id)
	awaitWriteBack(t, node)
	assert.Equal(t, "[1,1,1,2]", countsOf(users[0], id))
}

func TestOnlyTheNodeWhoseTurnItIsScores(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	holdScoring(t, site)
	nodes := []*apptest.Node{site.Start(t), site.Start(t), site.Start(t)}
	db := site.Open(t).DB
	users := nodes[0].Users(3)
	liked := users[1].Post(vars{"content": "Older, but liked"})
	newer := users[2].Post(vars{"content": "Newer"})
	best := func(node *apptest.Node) string {
		return node.Do(`{ feed(limit: 1) { nodes { id } } }`, nil).Get("feed.nodes.0.id").String()
	}

	// Nodes ask for the turn more often than they write back, so by then they have asked.
	engage(users[3], "likeTweet", liked)
	awaitWriteBack(t, nodes[0])
	assert.Zero(t, db.Client.Ranking.Query().CountX(t.Context()), "the turn is another node's")
	assert.Equal(t, newer, best(nodes[0]))

	released := time.Now()
	db.Writer.Schedule.Update().SetDueTime(1).ExecX(t.Context())
	for _, node := range nodes {
		await(t, "the liked tweet comes first", func() bool { return best(node) == liked })
	}
	engage(users[2], "likeTweet", liked)
	awaitWriteBack(t, nodes[0])
	rankings := db.Client.Ranking.Query().CountX(t.Context())
	assert.LessOrEqual(t, rankings, 1+int((time.Since(released)+time.Second)/time.Minute), "one ranking a minute in all")
}

func TestAnotherNodeFinishesARemovalThatWasCutShort(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	dying := site.Start(t)
	users := dying.Users(2)
	var s sample
	bystander := s.tweet(2, time.Hour, "")
	thread := []string{s.tweet(1, time.Hour, "")}
	for n := range 1100 { // one step for the request, and more than one for the job
		thread = append(thread, s.tweet(2, time.Hour, fmt.Sprintf(`,"parentTweetId":%q`, thread[n/10])))
	}
	for _, id := range []string{bystander, thread[0], thread[1]} {
		s.likes(id, 1)
	}
	dying.Import(s.lines...)

	var steps atomic.Int64
	dying.App.DB.Writer.Tweet.Use(hook.If(func(next ent.Mutator) ent.Mutator {
		return ent.MutateFunc(func(ctx context.Context, m ent.Mutation) (ent.Value, error) {
			if steps.Add(1) > 1 {
				return nil, errors.New("the node died")
			}
			return next.Mutate(ctx, m)
		})
	}, hook.HasFields("visibility")))
	require.NotEmpty(t, users[1].Send(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": thread[0]}).Code())
	dying.Stop()

	site.Server.Worker = true
	node := site.Start(t)
	db := node.App.DB
	detached := db.Client.Tweet.Query().Where(tweet.Visibility(int8(access.Detached)))
	require.Equal(t, 250, detached.Clone().CountX(t.Context()), "one step was done")
	for _, id := range thread[:2] {
		require.Equal(t, "null", readTweet(node.Client, id, "id").Raw, "the first write hides them all")
	}

	db.Writer.Job.Update().SetDueTime(0).ExecX(t.Context()) // the request's minute of grace is over
	await(t, "no job is left", func() bool { return !db.Client.Job.Query().ExistX(t.Context()) })
	assert.Equal(t, "null", readTweet(users[1].On(node), thread[0], "id").Raw)
	listed := node.Do(`{ paginateTweets { nodes { id likeCount } } }`, nil).Get("paginateTweets.nodes")
	assert.JSONEq(t, fmt.Sprintf(`[{"id":%q,"likeCount":1}]`, bystander), listed.Raw)
	assert.Equal(t, len(thread)-1, detached.CountX(t.Context()))
	assert.EqualValues(t, len(thread), users[2].On(node).Do(`{ me { tweetCount } }`, nil).Get("me.tweetCount").Int())
	assert.Equal(t, 2, db.Client.Engagement.Query().CountX(t.Context()))
}
