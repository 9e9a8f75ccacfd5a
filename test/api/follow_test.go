package api

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	follow   = `mutation($id: ID!) { followUser(id: $id) { viewerFollows followerCount } }`
	unfollow = `mutation($id: ID!) { unfollowUser(id: $id) { viewerFollows followerCount } }`
)

func TestFollowingCanBeRepeatedAndUndone(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(3)
	for range 2 {
		assert.JSONEq(t, `{"viewerFollows":true,"followerCount":1}`, users[1].Do(follow, vars{"id": 2}).Get("followUser").Raw)
	}
	const counts = `{ user(id: 1) { followeeCount followerCount } other: user(id: 2) { viewerFollows } }`
	assert.JSONEq(t, `{"user":{"followeeCount":1,"followerCount":0},"other":{"viewerFollows":false}}`, users[3].Do(counts, nil).Raw)
	for range 2 {
		assert.JSONEq(t, `{"viewerFollows":false,"followerCount":0}`, users[1].Do(unfollow, vars{"id": 2}).Get("unfollowUser").Raw)
	}
	users[1].Fails(badInput, follow, vars{"id": 1})
	users[1].Fails(notFound, follow, vars{"id": 4})
	users[0].Fails(unauthenticated, follow, vars{"id": 1})
}

func TestFollowersAndFolloweesArePagedLatestFirst(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(6)
	for _, id := range []int{4, 2, 6, 3, 5} {
		users[id].Do(follow, vars{"id": 1})
		users[1].Do(follow, vars{"id": id})
	}
	for _, field := range []string{"followers", "followees"} {
		query := `query($after: String) { user(id: 1) { ` + field + `(limit: 2, after: $after) {
			nodes { id } hasNextPage endCursor } } }`
		assert.Equal(t, [][]string{{"5", "3"}, {"6", "2"}, {"4"}}, pagesOf(t, users[0], query, "user."+field, "id"))
	}
}
