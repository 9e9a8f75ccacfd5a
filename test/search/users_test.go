package search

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

const searchUsers = `query($query: String!, $after: String, $followees: Boolean! = false) {
	page: searchUsers(query: $query, limit: 1, after: $after, amongFollowees: $followees) {
	nodes { shown: userName } hasNextPage endCursor } }`

func TestUsersAreFoundByNameAndHashtag(t *testing.T) {
	users := start(t).Users(4)
	update := func(id int, input vars) {
		users[id].Do(`mutation($input: UpdateProfileInput!) { updateProfile(input: $input) { id } }`, vars{"input": input})
	}
	names := func(viewer int, query string, followees bool) []string {
		return slices.Concat(pages(users[viewer], searchUsers, vars{"query": query, "followees": followees})...)
	}
	update(1, vars{"userName": "countess_l", "firstName": "Ada", "lastName": "Lovelace", "hashtags": []string{"Machine Learning"}})
	update(2, vars{"userName": "ming", "firstName": "小明", "lastName": "王", "hashtags": []string{"machine", "資料分析"}})
	update(3, vars{"userName": "Ada"})
	for query, want := range map[string][]string{
		"ada": {"Ada", "countess_l"}, "@ADA": {"Ada", "countess_l"}, "love ad": {"countess_l"}, "countess_": {"countess_l"},
		"王小明": {"ming"}, "小明": {"ming"}, "分析": {"ming"}, "machine": {"countess_l", "ming"}, "#Machine": {"ming"},
		"＃machine learning": {"countess_l"}, "user": {"user4"}, "user4@example.org": nil, "%": nil, "_": nil,
	} {
		assert.Equal(t, want, names(0, query, false), query)
	}

	users[4].Do(`mutation { followUser(id: 1) { id } }`, nil)
	assert.Equal(t, []string{"countess_l"}, names(4, "ada", true))
	users[0].Fails("UNAUTHENTICATED", searchUsers, vars{"query": "ada", "followees": true})
	users[3].Do(`mutation { blockUser(id: 4) { id } }`, nil)
	assert.Equal(t, []string{"countess_l"}, names(4, "ada", false))
	assert.Empty(t, names(3, "user4", false))
}

func history(viewer *apptest.Client) []string {
	return texts(viewer.Do("{ searchHistory }", nil).Get("searchHistory"))
}

func TestHistoryHoldsOnesOwnLastFifteenSearches(t *testing.T) {
	users := start(t).Users(2)
	ada, bob := users[1], users[2]
	want := []string{"WORD 9", "someone"}
	for n := range 20 {
		if find(ada, fmt.Sprint("word ", n)); n > 5 && n != 9 {
			want = slices.Insert(want, 2, fmt.Sprint("word ", n))
		}
	}
	ada.Do(searchUsers, vars{"query": "someone"})
	find(ada, " WORD\n9 ")
	ada.Do(searchTweets, vars{"query": "typing", "remember": false})
	find(bob, "other")
	assert.Equal(t, want, history(ada))

	assert.Equal(t, want[1:], texts(ada.Do(`mutation { left: clearSearchHistory(query: "word 9") }`, nil).Get("left")))
	assert.Equal(t, "[]", ada.Do(`mutation { left: clearSearchHistory }`, nil).Get("left").Raw)
	assert.Empty(t, history(ada))
	assert.Equal(t, []string{"other"}, history(bob))
	users[0].Fails("UNAUTHENTICATED", "{ searchHistory }", nil)
	users[0].Fails("UNAUTHENTICATED", "mutation { clearSearchHistory }", nil)
}

func TestEraseForgetsAUser(t *testing.T) {
	node := start(t)
	users := node.Users(2)
	find(users[1], "tide")
	require.NoError(t, node.App.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		_, err := node.App.Search.Erase(ctx, tx, 1)
		return err
	}))
	assert.Empty(t, history(users[1]))
	assert.Equal(t, [][]string{{"user2"}}, pages(users[0], searchUsers, vars{"query": "user"}))
}
