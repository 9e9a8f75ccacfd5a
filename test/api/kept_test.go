package api

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// These tests read something before they change it, so that the node has a copy to keep right.

func importedTweet(n, author, time int) string {
	return fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":%d,"content":"Hello","createTime":%d}`, numbered(n), author, time)
}

func TestARefusedChangeOfBothListsChangesNeither(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	id := users[1].Post(vars{"content": "Mine", "permissions": permissions(&list{}, nil)})
	require.False(t, readTweet(users[2], id, "id").IsObject())
	users[1].Fails(notFound, setPermissions, vars{"id": id, "input": permissions(nil, &list{groups: []int{7}})})
	assert.False(t, readTweet(users[2], id, "id").IsObject())
}

func TestAnIDThatWasUnknownIsFoundOnceItsTweetIsImported(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(1)
	require.False(t, readTweet(users[0], numbered(1), "id").IsObject())
	node.Import(importedTweet(1, 1, 1_700_000_000))
	assert.True(t, readTweet(users[0], numbered(1), "id").IsObject())
}

func TestAnAuthorsListStaysWholeAsOldTweetsComeAndNewOnesGo(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(1)
	var lines, due []string
	for n := 40; n > 0; n-- {
		lines, due = append(lines, importedTweet(n, 1, 1_700_000_000+n)), append(due, numbered(n))
	}
	check := func() {
		t.Helper()
		const query = `query($after: String) {
			user(id: 1) { tweets(limit: 50, after: $after) { nodes { id } hasNextPage endCursor } } }`
		require.Equal(t, due, slices.Concat(pagesOf(t, users[0], query, "user.tweets", "id")...))
	}
	node.Import(lines...)
	check()
	node.Import(importedTweet(41, 1, 1_600_000_000))
	due = append(due, numbered(41))
	for check(); len(due) > 5; check() {
		users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": due[0]})
		due = due[1:]
	}
}

func TestAFolloweesFirstTweetShowsAfterTheCachesAreOutdated(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	users[2].Do(follow, vars{"id": 1})
	require.Empty(t, readFeed(t, "FOLLOWING", 20, nil, users[2]))
	id := users[1].Post(vars{"content": "Hello"})
	require.NoError(t, node.App.Log.Write(t.Context(), func(_ context.Context, tx *changelog.Tx) error {
		tx.Touch(changelog.Everything)
		return nil
	}))
	assert.Equal(t, []string{id}, idsOf(readFeed(t, "FOLLOWING", 20, nil, users[2])))
}

func TestFolloweesWhoseIDsShareTheirLowBitsAreToldApart(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	const twin = 1 + 1<<24
	node.Import(fmt.Sprintf(`{"type":"user","id":%d,"userName":"twin"}`, twin), importedTweet(1, twin, 1_700_000_000))
	users[2].Do(follow, vars{"id": 1})
	require.Empty(t, readFeed(t, "FOLLOWING", 20, nil, users[2]))
	users[2].Do(follow, vars{"id": twin})
	assert.Equal(t, []string{numbered(1)}, idsOf(readFeed(t, "FOLLOWING", 20, nil, users[2])))
}
