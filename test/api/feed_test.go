package api

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestFollowingIsCompleteHoweverManyAreFollowed(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	const people = 700
	users := node.Users(people)
	// User 1 follows a few, user 2 most of those who write, and user 3 hundreds who wrote only long ago.
	follows := map[int]func(author int) bool{
		1: func(author int) bool { return author%100 == 7 },
		2: func(author int) bool { return author%5 != 0 },
		3: func(author int) bool { return author > 300 },
	}
	var s sample
	due := map[int][]string{}
	for n := range 1200 {
		author := 4 + n%296
		if n >= 1100 {
			author = 301 + n%400
		}
		id := s.tweet(author, time.Duration(1+n)*time.Minute, []string{"", "", visibleTo("1,2,3"), visibleTo("")}[n/7%4])
		if n%9 == 0 {
			s.tweet(author, 0, `,"parentTweetId":"`+id+`"`)
		}
		for viewer, wanted := range follows {
			if wanted(author) && n/7%4 != 3 {
				due[viewer] = append(due[viewer], id)
			}
		}
	}
	for viewer, wanted := range follows {
		for author := 4; author <= people; author++ {
			if wanted(author) {
				s.lines = append(s.lines, fmt.Sprintf(`{"type":"follow","followerId":%d,"followeeId":%d}`, viewer, author))
			}
		}
	}
	s.load(t, node)
	for viewer := range follows {
		assert.Equal(t, due[viewer], idsOf(readFeed(t, "FOLLOWING", 20, nil, users[viewer])), viewer)
	}
	assert.Empty(t, readFeed(t, "FOLLOWING", 20, nil, users[4]))
}

func TestHistoryAndFavouritesAreLatestFirstAndFollowAccess(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	var ids []string
	for range 7 {
		ids = append(ids, users[1].Post(vars{"content": "Hello"}))
	}
	for _, n := range []int{3, 0, 5, 1, 6, 0} {
		track(users[2], "CLICKED", ids[n])
		engage(users[2], "favoriteTweet", ids[n])
	}
	track(users[2], "EXPOSED", ids[2])
	engage(users[2], "unfavoriteTweet", ids[6])
	users[1].Do(setPermissions, vars{"id": ids[1], "input": permissions(&list{}, nil)})

	assert.Equal(t, []string{ids[0], ids[6], ids[5], ids[3]}, idsOf(readFeed(t, "HISTORY", 2, nil, users[2])))
	assert.Equal(t, []string{ids[5], ids[0], ids[3]}, idsOf(readFeed(t, "FAVORITES", 1, nil, users[2])))
	for _, kind := range []string{"FOLLOWING", "HISTORY", "FAVORITES"} {
		assert.Empty(t, readFeed(t, kind, 2, nil, users[1]))
		users[0].Fails(unauthenticated, feedPage, vars{"kind": kind, "limit": 1})
	}
}
