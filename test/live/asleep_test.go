package live_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/live"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/tweet"
)

// No client can hold a subscriber between its two steps, so this test takes them itself.
func TestAWatcherMissesNothingThatHappensBetweenItsSteps(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	permissions, member := nestedGroups(users[1])
	member("add")
	id := users[1].Post(vars{"content": "first", "permissions": permissions})

	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	hub := live.NewHub(node.App.Log, node.App.Door, nil)
	var running sync.WaitGroup
	running.Go(func() { hub.Run(ctx) })
	defer running.Wait()
	defer stop()
	watcher, err := hub.Changes(ctx, &access.Viewer{ID: 2}, []string{id})
	require.NoError(t, err)
	next := func() *access.Tweet {
		change, err := watcher.Next(ctx)
		require.NoError(t, err)
		return change.Tweet
	}

	edit(users[1], id, "second")
	require.NoError(t, watcher.Wait(ctx), "the edit came while it was not asleep")
	member("remove")
	require.Nil(t, next())
	member("add")
	require.NoError(t, watcher.Wait(ctx), "its groups are as at its last look, but it has since been told that the tweet is gone")
	require.Equal(t, "second", next().Content)
}

func TestAWatcherFollowsATweetThatIsMadeUnderItsID(t *testing.T) {
	t.Parallel()
	author, twin := apptest.Start(t).Users(1)[1], apptest.Start(t).Users(1)[1]
	keyed := func(by *apptest.Client) string {
		return by.Do(`mutation { createTweet(createTweetInput: {content: "made", idempotencyKey: "key"}) { id } }`, nil).
			Get("createTweet.id").Str
	}
	id, other := keyed(twin), post(author, "other")

	// Siftings are spaced, so that of the second edit finds the new watcher with nothing but the new tweet behind it.
	bystander := author.Subscribe(apptest.SSE, changed, vars{"ids": []string{other}})
	edit(author, other, "once")
	requireEdited(t, bystander, other, "once")
	edit(author, other, "twice")
	stream := author.Subscribe(apptest.SSE, changed, vars{"ids": []string{id}})
	requireGone(t, stream, id)
	require.Equal(t, id, keyed(author))
	requireEdited(t, bystander, other, "twice")

	edit(author, id, "edited")
	for content := ""; content != "edited"; {
		content = stream.Next().Get("tweetChanged.tweet.content").Str
	}
}

func TestASleeperHearsAllOfACommitOfHundredsOfTweets(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	stream := node.Users(1)[1].Subscribe(apptest.SSE, added, nil)
	var contents []string
	// An import so large would outdate everything, and wake every sleeper for that reason.
	require.NoError(t, node.App.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		var tweets []tweet.New
		for n := range 300 {
			contents = append(contents, fmt.Sprint("tweet ", n))
			row := &access.Row{Record: access.Record{ID: uuid.New(), AuthorID: 1, CreateTime: tx.Now}}
			row.Content, tweets = contents[n], append(tweets, tweet.New{Row: row})
		}
		return node.App.Tweets.Insert(ctx, tx, tweets)
	}))
	requireAdded(t, stream, contents...)
}

func TestHundredsOfIdleStreamsEndWithTheirSignIn(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	var staying, ending []*apptest.Stream
	for range 300 {
		staying = append(staying, users[1].Subscribe(apptest.SSE, added, nil))
	}
	for range 20 {
		ending = append(ending, users[2].Subscribe(apptest.SSE, added, nil))
	}
	users[2].Do(`mutation { logout }`, nil)
	for _, stream := range ending {
		stream.Fails("UNAUTHENTICATED")
	}
	post(users[1], "still here")
	requireAdded(t, staying[0], "still here")
}

func TestTokensAreWatchedAgainAfterASpellWithNoStreams(t *testing.T) {
	t.Parallel()
	for _, user := range apptest.Start(t).Users(2)[1:] {
		time.Sleep(1500 * time.Millisecond) // over the second in which the watch finds that it has nothing to do
		stream := user.Subscribe(apptest.SSE, added, nil)
		user.Do(`mutation { logout }`, nil)
		stream.Fails("UNAUTHENTICATED")
	}
}
