package data

import (
	"io"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// onFirstWrite runs once a backup has its snapshot, and before it has copied anything.
type onFirstWrite func()

func (f onFirstWrite) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

func TestABackupIsOneMomentWhileWritesGoOn(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node := site.Start(t)
	users := node.Users(2)
	ada, ben := users[1], users[2]
	pictured := ada.Post(vars{
		"content": "For Ben", "permissions": apptest.OnlyFor("2"),
		"imageIds": []string{ada.Upload(apptest.PNG(t, 40, 30), "").Get("id").Str},
	})

	image := ben.Do(readTweet, vars{"id": pictured}).Get("tweet.images.0")
	full, thumbnail := ben.Fetch(image.Get("url").Str), ben.Fetch(image.Get("thumbnailUrl").Str)
	require.Equal(t, http.StatusOK, full.Status)

	root := ada.Post(vars{"content": "Count with me"})
	var acknowledged atomic.Int64
	var stop atomic.Bool
	var writer sync.WaitGroup
	writer.Go(func() {
		for n := int64(1); !stop.Load(); n++ {
			answer := ada.Send(createTweet, vars{"input": vars{"content": strconv.FormatInt(n, 10) + " #count", "parentTweetId": root}})
			if !assert.Empty(t, answer.Code(), answer.Body) {
				return
			}
			acknowledged.Store(n)
		}
	})
	halt := func() { stop.Store(true); writer.Wait() }
	defer halt()
	awaitMore := func() int64 {
		wanted := acknowledged.Load() + 10
		require.Eventually(t, func() bool { return acknowledged.Load() >= wanted }, time.Minute, time.Millisecond)
		return wanted
	}

	least, most := awaitMore(), int64(0)
	var late *apptest.Client
	file := backUp(t, site, onFirstWrite(sync.OnceFunc(func() {
		most = acknowledged.Load() + 1 // one may have committed and not been answered yet
		ada.Do(removeTweet, vars{"id": pictured})
		require.NoError(t, node.App.SweepImages(t.Context()))
		late = node.As(2)
		awaitMore()
	})))
	halt()
	require.Eventually(t, func() bool {
		return assert.NoError(t, node.App.SweepImages(t.Context())) && count(t, node, "images") == 0
	}, time.Minute, 10*time.Millisecond, "the sweep goes on after the backup")
	const timeline = `query($after: String) {
		paginateTweets(limit: 100, after: $after, filter: {hashtag: "count"}) { nodes { content } hasNextPage endCursor } }`
	ben.Do(timeline, nil) // Redis now knows of a future that the backup does not have
	ben.Do(readTweet, vars{"id": pictured})
	node.Stop()

	second := apptest.NewSite(t)
	second.Store.RedisURL = site.Store.RedisURL
	require.NoError(t, restore(t, second, file))
	restored := second.Start(t)
	ada, ben = ada.On(restored), ben.On(restored) // the signing secret came along, so their tokens still work
	late.On(restored).Fails("UNAUTHENTICATED", `{ me { id } }`, nil)

	replies := ben.Do(`query($id: ID!) { tweet(id: $id) { replyCount } }`, vars{"id": root}).Get("tweet.replyCount").Int()
	assert.GreaterOrEqual(t, replies, least)
	assert.LessOrEqual(t, replies, most)
	next := replies
	for page := (vars{}); page != nil; {
		found := ben.Do(timeline, page).Get("paginateTweets")
		for _, content := range found.Get("nodes.#.content").Array() {
			require.Equal(t, strconv.FormatInt(next, 10)+" #count", content.Str)
			next--
		}
		if page = nil; found.Get("hasNextPage").Bool() {
			page = vars{"after": found.Get("endCursor").Str}
		}
	}
	assert.Zero(t, next, "the timeline has every reply that the tweets table has")

	assert.Equal(t, "For Ben", ben.Do(readTweet, vars{"id": pictured}).Get("tweet.content").Str)
	assert.Nil(t, restored.Do(readTweet, vars{"id": pictured}).Get("tweet").Value())
	assert.Equal(t, full.Body, ben.Fetch(image.Get("url").Str).Body)
	assert.Equal(t, thumbnail.Body, ben.Fetch(image.Get("thumbnailUrl").Str).Body)
	ada.Post(vars{"content": "Life goes on", "parentTweetId": root})
}

// contents are all the rows and counters of a site's database.
func contents(t *testing.T, site *apptest.Site) (layout database.Layout, tables map[string][][]any) {
	db, _ := stores(t, site)
	tables = map[string][][]any{}
	require.NoError(t, db.WithSnapshot(t.Context(), func(s *database.Snapshot) error {
		layout = s.Layout
		return s.EachBatch(t.Context(), func(rows database.Rows) error {
			tables[rows.Table] = append(tables[rows.Table], rows.Values...)
			return nil
		})
	}))
	return layout, tables
}

func TestARestoreGivesBackEveryValueAndSurvivesADamagedFile(t *testing.T) {
	t.Parallel()
	site := idleSite(t)
	node := site.StartDemo(t)
	ada := node.As(1)
	ada.Post(vars{"content": "'\\\"; 🙂 ?", "imageIds": []string{ada.Upload(apptest.PNG(t, 4, 3), "").Get("id").Str}})
	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	require.NoError(t, node.App.CatchUp(t.Context()))
	execute(t, node, "INSERT INTO enclosures (id, sealed) VALUES (7, ?), (8, ?), (9, ?)", []byte{0, 0xff, '\''}, []byte{}, []byte{1})
	execute(t, node, "DELETE FROM enclosures WHERE id = 9")
	node.Stop()
	file := backUp(t, site, io.Discard)

	second := idleSite(t)
	flipped := slices.Clone(file)
	flipped[len(file)-6] ^= 1 // in the checksum, so all else reads well
	for _, damaged := range [][]byte{file[:len(file)/2], flipped} {
		require.ErrorContains(t, restore(t, second, damaged), "cut short or damaged")
		_, err := app.Open(t.Context(), second.Store)
		require.ErrorContains(t, err, "restore into it did not finish")
	}
	require.NoError(t, restore(t, second, file))

	wantedLayout, wanted := contents(t, site)
	layout, found := contents(t, second)
	assert.Equal(t, wantedLayout, layout)
	assert.EqualValues(t, 9, layout.LastIDs["enclosures"])
	assert.Equal(t, []any{int64(7), []byte{0, 0xff, '\''}}, found["enclosures"][0])
	assert.Len(t, found, len(wanted))
	for table, rows := range wanted {
		assert.Equal(t, rows, found[table], table)
	}
}
