package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

// These tests cross the sizes at which a list is read in another way.

func TestUsersWithACommonWordAreAllFound(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	var lines, robins []string
	for _, id := range oneTo(1300) {
		name := "Robin"
		if id%10 == 0 {
			name = "Wren"
		} else {
			robins = append(robins, strconv.Itoa(id))
		}
		lines = append(lines, string(toJSON(t, vars{"type": "user", "id": id, "userName": fmt.Sprint("u", id), "firstName": name})))
	}
	node.Import(lines...)
	found := func(words string) []string {
		query := `query($after: String) { searchUsers(query: "` + words + `", limit: 100, after: $after) {
			nodes { id } hasNextPage endCursor } }`
		return slices.Concat(pagesOf(t, node.Client, query, "searchUsers", "id")...)
	}
	assert.Equal(t, robins, found("rob"))
	assert.Equal(t, robins, found("rob u"))
	assert.Equal(t, []string{"129", "1291", "1292", "1293", "1294", "1295", "1296", "1297", "1298", "1299"}, found("rob u129"))
	assert.Empty(t, found("rob wren"))
}

func TestDeletingAnAccountLeavesOnlyThePlaceholdersAboveOthersReplies(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	const size = 1100
	var lines []string
	for _, n := range oneTo(2*size + 2) {
		line := vars{"type": "tweet", "id": numbered(n), "authorId": 1, "content": "Hello"}
		switch {
		case n == 1:
		case n == 2:
			line["authorId"], line["parentTweetId"] = 2, numbered(1)
		case n <= size:
			line["parentTweetId"] = numbered(1)
		default:
			line["parentTweetId"] = numbered(n - 1)
		}
		lines = append(lines, string(toJSON(t, line)))
	}
	node.Import(lines...)
	users[1].Do(`mutation { deleteAccount }`, nil)
	assert.ElementsMatch(t, []int64{1, 2}, node.App.DB.Client.Tweet.Query().IDsX(t.Context()))
	assert.JSONEq(t, `{"parent":{"isRemoved":true}}`, readTweet(node.Client, numbered(2), "parent { isRemoved }").Raw)
}

func TestEachReplierInALongThreadHearsThatItWasPublished(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	const replies = 600
	lines := []string{string(toJSON(t, vars{
		"type": "tweet", "id": numbered(0), "authorId": 1, "content": "Root", "createTime": 1e9,
		"permissions": permissions(&list{users: []int{2}}, nil),
	}))}
	for _, n := range oneTo(replies) { // many share a second, and their times are not in the order of their ids
		lines = append(lines, string(toJSON(t, vars{
			"type": "tweet", "id": numbered(n), "authorId": 2, "content": "Reply", "parentTweetId": numbered(0), "createTime": 1e9 + n%7,
		})))
	}
	node.Import(lines...)
	users[1].Do(setPermissions, vars{"id": numbered(0), "input": permissions(nil, nil)})
	assert.NoError(t, node.App.Notifications.Deliver(t.Context()))
	assert.EqualValues(t, replies, users[2].Do(`{ unreadNotificationCount }`, nil).Get("unreadNotificationCount").Int())
}

func TestAnUndoneLikeLeavesNoRow(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	user := node.Users(1)[1]
	id := user.Post(vars{"content": "Hello"})
	user.Do(`mutation($id: ID!) { likeTweet(id: $id) { id } unlikeTweet(id: $id) { id } }`, vars{"id": id})
	assert.Empty(t, node.App.DB.Client.Engagement.Query().AllX(t.Context()))
}

func TestAnImportStopsAtTheLineThatPassesALimit(t *testing.T) {
	t.Parallel()
	const limit = 10_000
	node := apptest.Start(t)
	var users []string
	for _, id := range oneTo(limit + 2) {
		users = append(users, fmt.Sprintf(`{"type":"user","id":%d,"userName":"u%[1]d"}`, id))
	}
	node.Import(append(users, `{"type":"group","id":1,"name":"All","creatorId":1}`)...)
	for _, line := range []string{
		`{"type":"mute","userId":1,"otherId":%d}`, `{"type":"group","id":%d,"name":"Some","creatorId":1,"parentGroupId":1}`,
	} {
		var file strings.Builder
		for _, n := range oneTo(limit + 1) {
			fmt.Fprintf(&file, line+"\n", n+1)
		}
		summary, err := node.App.Importer.Import(t.Context(), strings.NewReader(file.String()))
		assert.ErrorContains(t, err, "at most 10000")
		assert.Equal(t, limit, summary.Added, line)
	}
}
