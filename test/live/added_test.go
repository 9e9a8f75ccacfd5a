package live_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestEachSubscriberHearsOfTheNewTweetsThatTheyMayView(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(3)
		post(users[1], "earlier")
		var streams []*apptest.Stream
		for _, user := range users {
			streams = append(streams, user.Subscribe(transport, added, nil))
		}

		post(users[1], "public")
		root := postFor(users[1], "for two", "2")
		users[2].Post(vars{"content": "reply", "parentTweetId": root})
		postFor(users[1], "only me")
		post(users[3], "sentinel")

		requireAdded(t, streams[0], "public", "sentinel")
		requireAdded(t, streams[1], "public", "for two", "reply", "only me", "sentinel")
		requireAdded(t, streams[2], "public", "for two", "reply", "sentinel")
		requireAdded(t, streams[3], "public", "sentinel")
	})
}

func TestAFilterNarrowsTheStream(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(2)
		stream := users[0].Subscribe(transport, added, vars{"filter": vars{"authorId": 1, "hashtag": "GO"}})
		post(users[2], "another author #go")
		post(users[1], "another tag #rust")
		post(users[1], "both #Go")
		requireAdded(t, stream, "both #Go")
	})
}

func TestAnEventsFieldsObeyTheRule(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(2)
		parent := post(users[1], "parent")
		stream := users[2].Subscribe(transport, `subscription { tweetAdded { parent { content } } }`, nil)
		reply := vars{"content": "reply", "parentTweetId": parent, "permissions": apptest.OnlyFor("2")}

		users[1].Post(reply)
		assert.JSONEq(t, `{"parent":{"content":"parent"}}`, stream.Next().Get("tweetAdded").Raw)
		users[1].Restrict(parent)
		users[1].Post(reply)
		assert.JSONEq(t, `{"parent":null}`, stream.Next().Get("tweetAdded").Raw)
	})
}

func TestImportedHistoryIsNotNewsAndNothingComesTwice(t *testing.T) {
	node := apptest.Start(t)
	users := node.Users(1)
	stream := users[0].Subscribe(apptest.SSE, added, nil)
	post(users[1], "before")
	requireAdded(t, stream, "before")

	lines := make([]string, 300)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":1,"content":"old","createTime":%d}`,
			uuid.New(), time.Now().Add(-time.Hour).Unix())
	}
	node.Import(lines...)
	require.NoError(t, node.App.Reindex(t.Context(), func(int) {}))
	post(users[1], "sentinel")
	requireAdded(t, stream, "sentinel")
}

func TestAStreamSurvivesARestoredDatabase(t *testing.T) {
	node := apptest.Start(t)
	users := node.Users(1)
	stream := users[0].Subscribe(apptest.WebSocket, added, nil)
	post(users[1], "kept")
	backup := node.App.Log.Now()
	post(users[1], "lost")
	post(users[1], "lost too")
	requireAdded(t, stream, "kept", "lost", "lost too")

	// A restore takes a while, so the clock has moved on by the next tweet.
	lostAt := node.App.Log.Now().Clock
	require.Eventually(t, func() bool { return time.Now().Unix() > lostAt }, time.Minute, 20*time.Millisecond)
	tx, err := node.App.DB.Writer.Tx(t.Context())
	require.NoError(t, err)
	for _, statement := range []string{
		"DELETE FROM timeline_entries",
		fmt.Sprint("DELETE FROM tweets WHERE id > ", backup.LastTweetSeq),
		fmt.Sprint("DELETE FROM changes WHERE id > ", backup.Position),
		fmt.Sprintf("UPDATE log_heads SET position = %d, mark = %d, last_tweet_id = %d",
			backup.Position, backup.Mark, backup.LastTweetSeq),
	} {
		_, err := tx.ExecContext(t.Context(), statement)
		require.NoError(t, err)
	}
	require.NoError(t, tx.Commit())

	post(users[1], "after")
	requireAdded(t, stream, "after")
}

// stall is a subscription whose event for the tweet that it returns is far more than a connection's buffers hold.
func stall() (query, content string) {
	var padding strings.Builder
	for i := range 900 {
		fmt.Fprintf(&padding, " a%d: content", i)
	}
	return `subscription { tweetAdded { content` + padding.String() + ` } }`, strings.Repeat("😀", 5000)
}

func TestAStalledReaderHoldsUpNobodyAndMissesWhatIsRevokedMeanwhile(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		site := apptest.NewSite(t)
		here, there := site.Start(t), site.Start(t)
		users := here.Users(2)
		query, long := stall()
		stalled := users[2].On(there).Subscribe(transport, query, nil)
		prompt := users[2].On(there).Subscribe(transport, added, nil)

		post(users[1], long)
		secret := postFor(users[1], "secret", "2")
		requireAdded(t, prompt, long, "secret")
		users[1].Restrict(secret)
		post(users[1], "sentinel")

		requireAdded(t, prompt, "sentinel")
		requireAdded(t, stalled, long, "sentinel")
	})
}
