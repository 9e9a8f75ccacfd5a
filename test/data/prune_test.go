package data

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func daysAgo(days int) int64 { return time.Now().AddDate(0, 0, -days).Unix() }

// nextDay has every node prune at once, when all turns are due.
func nextDay(t *testing.T, nodes ...*apptest.Node) {
	t.Helper()
	execute(t, nodes[0], "UPDATE schedules SET due_time = 1")
	var pruners sync.WaitGroup
	for _, node := range nodes {
		pruners.Go(func() { assert.NoError(t, node.App.Prune(t.Context())) })
	}
	pruners.Wait()
}

func TestOnlyLettersThatFailedLongAgoArePruned(t *testing.T) {
	t.Parallel()
	node := idleSite(t).Start(t)
	const waiting, queued, failed = 0, 1, 2
	for i, letter := range []struct{ state, days int }{{failed, 31}, {failed, 29}, {waiting, 31}, {queued, 31}} {
		execute(t, node, "INSERT INTO enclosures (id, sealed) VALUES (?, ?)", i+1, []byte{1})
		execute(t, node, "INSERT INTO letters (id, kind, user_id, actor_id, tweet_seq, enclosure_id, create_time, due_time, state) "+
			"VALUES (?, 0, 1, 0, 0, ?, ?, ?, ?)", i+1, i+1, daysAgo(40), daysAgo(letter.days), letter.state)
	}
	nextDay(t, node)
	assert.ElementsMatch(t, []int64{2, 3, 4}, node.App.DB.Client.Letter.Query().IDsX(t.Context()))
	assert.ElementsMatch(t, []int64{2, 3, 4}, node.App.DB.Client.Enclosure.Query().IDsX(t.Context()))
}

func TestOnlyOldMailFilesArePruned(t *testing.T) {
	t.Parallel()
	site := idleSite(t)
	node, folder := site.Start(t), filepath.Join(site.Store.DataDir, "mail")
	for _, name := range []string{"ada", "ben"} {
		node.Do(`mutation($input: RegisterInput!) { register(input: $input) { token } }`,
			vars{"input": vars{"userName": name, "email": name + "@example.org", "password": "a good passphrase"}})
	}
	require.NoError(t, node.App.Mailer.Dispatch(t.Context()))
	list := func() []string {
		paths, err := filepath.Glob(filepath.Join(folder, "*"))
		require.NoError(t, err)
		return paths
	}
	letters := list()
	require.Len(t, letters, 2)
	draft, notes := filepath.Join(folder, ".crashed.eml123"), filepath.Join(folder, "notes.txt")
	require.NoError(t, errors.Join(os.WriteFile(draft, nil, 0o600), os.WriteFile(notes, nil, 0o600)))
	for path, days := range map[string]int{letters[0]: 31, letters[1]: 29, draft: 31, notes: 31} {
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(daysAgo(days), 0)))
	}
	nextDay(t, node)
	assert.ElementsMatch(t, []string{letters[1], notes}, list())
}

// The row is what keeps a second sighting from counting, and what a recount and an export read.
func TestAnExposureIsOneRowForAsLongAsItsTweet(t *testing.T) {
	t.Parallel()
	node := idleSite(t).Start(t)
	users := node.Users(3)
	id := users[1].Post(vars{"content": "Seen"})
	execute(t, node, "UPDATE tweets SET create_time = ?", daysAgo(1000))
	for range 2 {
		for _, reader := range users[2:] {
			reader.Do(`mutation($id: ID!) { trackTweets(events: [{tweetId: $id, state: EXPOSED}]) }`, vars{"id": id})
		}
		nextDay(t, node)
		require.NoError(t, node.App.Reindex(t.Context(), func(int) {}))
		assert.Equal(t, 2, count(t, node, "engagements"))
		seen := users[1].Do(`query($id: ID!) { tweet(id: $id) { exposureCount } }`, vars{"id": id})
		assert.EqualValues(t, 2, seen.Get("tweet.exposureCount").Int())
	}
	users[1].Do(removeTweet, vars{"id": id})
	assert.Zero(t, count(t, node, "engagements"))
}

func TestOnlyPushesThatEndedLongAgoArePruned(t *testing.T) {
	t.Parallel()
	node := idleSite(t).Start(t)
	for i, end := range []int64{daysAgo(2), daysAgo(0), 0} {
		execute(t, node, "INSERT INTO pushes (id, bowl_id, user_id, begin_position, end_position, end_time) VALUES (?, 1, 1, 1, ?, ?)",
			i+1, min(end, 2), end)
	}
	nextDay(t, node)
	assert.ElementsMatch(t, []int64{2, 3}, node.App.DB.Client.Push.Query().IDsX(t.Context()))
}

func TestTheKeyOfARemovedTweetIsFreeAfterThirtyDays(t *testing.T) {
	t.Parallel()
	node := idleSite(t).Start(t)
	ada := node.Users(1)[1]
	const again = `mutation { createTweet(createTweetInput: {content: "Once", idempotencyKey: "k"}) { id } }`
	ada.Do(removeTweet, vars{"id": ada.Do(again, nil).Get("createTweet.id").Str})
	execute(t, node, "UPDATE spent_keys SET remove_time = ?", daysAgo(29))
	nextDay(t, node)
	ada.Fails("CONFLICT", again, nil)
	execute(t, node, "UPDATE spent_keys SET remove_time = ?", daysAgo(31))
	nextDay(t, node)
	ada.Do(again, nil)
}

func TestListsThatNoTweetUsesArePrunedInTwoTurnsHoweverManyNodesTry(t *testing.T) {
	t.Parallel()
	site := idleSite(t)
	nodes := []*apptest.Node{site.Start(t), site.Start(t), site.Start(t)}
	node, users := nodes[0], nodes[0].Users(7)
	ada := users[1]
	edited := ada.Post(vars{"content": "Edit list", "permissions": vars{
		"inheritViewPermissions": true, "inheritEditPermissions": false, "editPermissionsUserIds": []string{"7"},
	}})

	raced := ada.Post(vars{"content": "Raced", "permissions": apptest.OnlyFor("6")})
	moved := ada.Post(vars{"content": "Moved", "permissions": apptest.OnlyFor("2")})
	for _, id := range []string{"3", "4", "5"} {
		ada.Do(setPermissions, vars{"id": moved, "input": apptest.OnlyFor(id)})
	}
	ada.Do(removeTweet, vars{"id": ada.Post(vars{"content": "The last list", "permissions": apptest.OnlyFor("2", "3")})})
	require.Equal(t, 7, count(t, node, "access_lists"))

	nextDay(t, nodes...)
	require.Equal(t, 7, count(t, node, "access_lists"), "a second run would have deleted some")
	again := ada.Post(vars{"content": "A retired list's twin", "permissions": apptest.OnlyFor("2")})
	ada.Do(removeTweet, vars{"id": ada.Post(vars{"content": "The last list now", "permissions": apptest.OnlyFor("2", "4")})})
	// As if a tweet had taken up its list just before that was retired.
	execute(t, node, "UPDATE access_lists SET digest = 'retired 2' WHERE id = 2")

	for range 3 {
		nextDay(t, nodes...)
	}
	assert.Equal(t, 5, count(t, node, "access_lists"), "four in use, and the last")
	assert.Equal(t, 6, count(t, node, "access_list_users"))

	fresh := ada.Post(vars{"content": "After pruning", "permissions": apptest.OnlyFor("3")})
	site.Store.RedisURL = ""
	for _, reader := range []*apptest.Node{node, site.Start(t)} { // with warm caches, and with none
		for id, viewer := range map[string]int{raced: 6, moved: 5, again: 2, fresh: 3} {
			for user := 2; user <= 7; user++ {
				can := users[user].On(reader).Do(`query($id: ID!) { canViewTweet(tweetId: $id) }`, vars{"id": id})
				assert.Equal(t, user == viewer, can.Get("canViewTweet").Bool(), "user %d, list of %d", user, viewer)
			}
		}
		assert.True(t, users[7].On(reader).Do(`query($id: ID!) { canEditTweet(tweetId: $id) }`, vars{"id": edited}).
			Get("canEditTweet").Bool())
	}
}

// Whatever table a tweet reaches, present or future, must let go of it.
func TestRemovedTweetsLeaveNoRowsBehind(t *testing.T) {
	t.Parallel()
	site := idleSite(t)
	node := site.Start(t)
	users := node.Users(3)
	work := func() {
		a, ctx := node.App, t.Context()
		for _, err := range []error{
			a.Notifications.Deliver(ctx), a.Worker.Drain(ctx), a.Engagements.WriteBack(ctx), a.CatchUp(ctx), a.SweepImages(ctx),
		} {
			require.NoError(t, err)
		}
	}
	round := func(n int) map[string]int {
		image := users[1].Upload(apptest.PNG(t, 4, 3), "").Get("id").Str
		id := users[1].Post(vars{"content": fmt.Sprintf("Word%c @user2 #tag%d", 'a'+n, n), "imageIds": []string{image}})
		reply := users[2].Post(vars{"content": "Reply", "parentTweetId": id, "permissions": apptest.OnlyFor("1", fmt.Sprint(2+n))})
		users[1].Do(`mutation($id: ID!) { updateTweet(id: $id, input: {title: "Edited"}) { id } }`, vars{"id": id})
		users[3].Do(likeTweet, vars{"id": id})
		work()
		users[1].Do(removeTweet, vars{"id": id})
		users[2].Do(removeTweet, vars{"id": reply})
		work()
		execute(t, node, "UPDATE notifications SET create_time = ?", daysAgo(91))
		execute(t, node, "UPDATE spent_keys SET remove_time = ?", daysAgo(31))
		execute(t, node, "UPDATE changes SET clock = ?", daysAgo(1))
		for range 2 {
			nextDay(t, node)
		}
		_, tables := contents(t, site)
		sizes := map[string]int{}
		for table, rows := range tables {
			sizes[table] = len(rows)
		}
		return sizes
	}
	before := round(0)
	assert.Equal(t, before, round(1))
	assert.Less(t, before["changes"], 5)
}
