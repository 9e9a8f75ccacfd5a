package api

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	trackTweets = `mutation($events: [TrackEvent!]!) { trackTweets(events: $events) }`
	allCounts   = "likeCount favoriteCount viewCount exposureCount"
)

// engage calls a mutation such as likeTweet, and gives what the caller then sees.
func engage(c *client, mutation, id string) string {
	query := `mutation($id: ID!) { done: ` + mutation + `(id: $id) { likeCount favoriteCount viewerLiked viewerFavorited } }`
	return c.Do(query, vars{"id": id}).Get("done.[likeCount,favoriteCount,viewerLiked,viewerFavorited]").Raw
}

func events(state string, ids ...string) vars {
	list := make([]vars, len(ids))
	for i, id := range ids {
		list[i] = vars{"tweetId": id, "state": state}
	}
	return vars{"events": list}
}

func track(c *client, state string, ids ...string) {
	for chunk := range slices.Chunk(ids, 200) {
		c.Do(trackTweets, events(state, chunk...))
	}
}

func countsOf(c *client, id string) string { return readTweet(c, id, allCounts).Get("@values").Raw }

func TestLikesAndFavouritesShowAtOnceAndCanBeRepeated(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	id := users[1].Post(vars{"content": "Hello"})
	for _, step := range []struct {
		user           int
		mutation, then string
	}{
		{2, "unlikeTweet", "[0,0,false,false]"},
		{2, "likeTweet", "[1,0,true,false]"},
		{2, "likeTweet", "[1,0,true,false]"},
		{1, "favoriteTweet", "[1,1,false,true]"},
		{1, "likeTweet", "[2,1,true,true]"},
		{2, "unlikeTweet", "[1,1,false,false]"},
		{1, "unfavoriteTweet", "[1,0,true,false]"},
		{1, "unfavoriteTweet", "[1,0,true,false]"},
	} {
		assert.Equal(t, step.then, engage(users[step.user], step.mutation, id), step)
	}
}

func TestAStateOnlyRisesAndCountsOnce(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(4)
	id := users[1].Post(vars{"content": "Hello"})
	hidden := users[1].Post(vars{"content": "Mine", "permissions": permissions(&list{}, nil)})

	track(users[1], "DELIVERED", id)
	track(users[2], "EXPOSED", id, id)
	track(users[3], "CLICKED", hidden, id, unknownTweet, "malformed")
	for _, state := range []string{"EXPOSED", "CLICKED", "DELIVERED", "EXPOSED", "CLICKED"} {
		track(users[4], state, id)
	}
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
	assert.Equal(t, "[0,0,2,3]", countsOf(users[0], id))
	assert.Equal(t, "[0,0,0,0]", countsOf(users[1], hidden))

	users[2].Do(trackTweets, events("EXPOSED", slices.Repeat([]string{id}, 200)...))
	refusal := users[2].Fails(badInput, trackTweets, events("EXPOSED", slices.Repeat([]string{id}, 201)...))
	assert.Equal(t, "events", refusal.Get("extensions.field").String())
	users[0].Fails(unauthenticated, trackTweets, events("EXPOSED", id))
}

func TestCountsAreExactAcrossNodesWriteBacksAndLostCaches(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	nodes := []*apptest.Node{site.Start(t), site.Start(t)}
	const people = 60
	users := nodes[0].Users(people)
	id := users[1].Post(vars{"content": "Popular"})

	var all sync.WaitGroup
	for n := 1; n <= people; n++ {
		all.Go(func() {
			c := users[n].On(nodes[n%2])
			mutations := []string{"likeTweet", "favoriteTweet", "likeTweet"}
			if n%3 == 0 {
				mutations = append(mutations, "unlikeTweet")
			}
			for _, mutation := range mutations {
				assert.Empty(t, c.Send(fmt.Sprintf(`mutation { %s(id: %q) { likeCount } }`, mutation, id), nil).Code())
			}
			assert.Empty(t, c.Send(trackTweets, events([]string{"CLICKED", "EXPOSED"}[n%2], id)).Code())
			if n%10 == 0 && n < people {
				assert.NoError(t, nodes[n/10%2].App.Engagements.WriteBack(t.Context()))
			}
		})
	}
	all.Wait()
	nodes[0].Stop()
	nodes[1].Stop()
	if site.Redis != nil {
		site.Redis.Flush()
	}
	const exact = "[40,60,30,60]"
	node := site.Start(t)
	assert.Equal(t, exact, countsOf(node.Client, id))
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
	assert.Equal(t, exact, countsOf(node.Client, id))

	node.App.DB.Writer.TweetCount.Update().SetLikes(7).SetViews(0).ExecX(t.Context())
	require.NoError(t, node.App.Reindex(t.Context(), func(int) {}))
	assert.Equal(t, exact, countsOf(node.Client, id), "reindexing counts the stored rows")
}

func TestRemovingATweetDeletesWhatPeopleDidWithIt(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	const people = 1100 // more than one write deletes
	users := node.Users(people)
	id := users[1].Post(vars{"content": "Popular"})
	likes := make([]string, people)
	for i := range likes {
		likes[i] = fmt.Sprintf(`{"type":"like","userId":%d,"tweetId":%q}`, i+1, id)
	}
	node.Import(likes...)
	assert.EqualValues(t, people, readTweet(users[0], id, "likeCount").Get("likeCount").Int())

	users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
	require.NoError(t, node.App.Worker.Drain(t.Context()))
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
	assert.Zero(t, node.App.DB.Client.Engagement.Query().CountX(t.Context()))
	assert.Zero(t, node.App.DB.Client.TweetCount.Query().CountX(t.Context()))
}
