package api

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const feedPage = `query($kind: FeedKind!, $limit: Int!, $after: String) {
	feed(kind: $kind, limit: $limit, after: $after) { nodes { id authorId feedReason } hasNextPage endCursor } }`

type feedItem struct{ id, author, reason string }

// readFeed pages to the end, on the given clients in turn, and calls between after each page.
func readFeed(t *testing.T, kind string, limit int, between func(page []feedItem), clients ...*client) (all []feedItem) {
	t.Helper()
	variables := vars{"kind": kind, "limit": limit}
	for n := 0; ; n++ {
		answer := clients[n%len(clients)].Do(feedPage, variables).Get("feed")
		var page []feedItem
		for _, node := range answer.Get("nodes").Array() {
			page = append(page, feedItem{node.Get("id").String(), node.Get("authorId").String(), node.Get("feedReason").String()})
		}
		if all = append(all, page...); !answer.Get("hasNextPage").Bool() {
			require.True(t, n == 0 || len(page) > 0, "hasNextPage promised more")
			return all
		}
		require.Len(t, page, limit, "only the last page is short")
		require.Less(t, n, 2000, "the pages do not end")
		if between != nil {
			between(page)
		}
		variables["after"] = answer.Get("endCursor").String()
	}
}

func idsOf(items []feedItem) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.id)
	}
	return ids
}

// sample collects lines to import.
type sample struct {
	lines []string
	count int
}

func (s *sample) tweet(author int, age time.Duration, more string) string {
	s.count++
	id := fmt.Sprintf("00000000-0000-4000-8000-%012d", s.count)
	s.lines = append(s.lines, fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":%d,"content":"Hi","createTime":%d%s}`,
		id, author, time.Now().Add(-age).Unix(), more))
	return id
}

// likes are those of users 2 onwards.
func (s *sample) likes(id string, count int) {
	for user := range count {
		s.lines = append(s.lines, fmt.Sprintf(`{"type":"like","userId":%d,"tweetId":%q}`, user+2, id))
	}
}

func (s *sample) load(t *testing.T, node *apptest.Node) {
	t.Helper()
	node.Import(s.lines...)
	require.NoError(t, node.App.Rankings.Rank(t.Context()))
}

func visibleTo(users string) string {
	return `,"permissions":{"inheritViewPermissions":false,"inheritEditPermissions":true,"viewPermissionsUserIds":[` + users + `]}`
}

const day = 24 * time.Hour

func TestARecommendedPageMixesItsSources(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(60)
	var s sample
	var popular, followed, fresh []string
	for n := range 20 {
		popular = append(popular, s.tweet(2+n, 5*day, ""))
		s.likes(popular[n], 59-n)
		followed = append(followed, s.tweet(60, 10*day+time.Duration(n)*time.Hour, ""))
		fresh = append(fresh, s.tweet(30+n, time.Duration(1+n)*time.Hour, ""))
	}
	s.load(t, node)
	users[1].Do(follow, vars{"id": 60})

	byReason := map[string][]string{}
	for _, item := range readFeed(t, "RECOMMENDED", 20, nil, users[1])[:20] {
		byReason[item.reason] = append(byReason[item.reason], item.id)
	}
	assert.Equal(t, popular[:10], byReason["SCORE"])
	assert.Equal(t, followed[:3], byReason["FOLLOWED"])
	assert.Equal(t, fresh[:5], byReason["RECENT"])
	assert.Len(t, byReason["FIRST_SHOWING"], 2)
	assert.Subset(t, fresh, byReason["FIRST_SHOWING"])

	assert.ElementsMatch(t, slices.Concat(popular, followed, fresh), idsOf(readFeed(t, "RECOMMENDED", 20, nil, users[0])),
		"signed out, the other sources fill the pages")
}

func TestAReindexRanksAnOldTweetThatHadDroppedOut(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	users := node.Users(60)
	var s sample
	old := s.tweet(1, 100*day, "")
	s.likes(old, 59)
	for n := range 30 {
		s.tweet(2+n, 60*day, "")
	}
	node.Import(s.lines...)
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
	node.App.DB.Writer.TweetCount.Update().SetActiveUntil(1).ExecX(t.Context())
	firstPage := func() []string { return idsOf(readFeed(t, "RECOMMENDED", 20, nil, users[0])[:20]) }
	require.NoError(t, node.App.Rankings.Rank(t.Context()))
	require.NotContains(t, firstPage(), old)
	require.NoError(t, node.App.Reindex(t.Context(), func(int) {}))
	assert.Contains(t, firstPage(), old)
}

func TestAFirstShowingGoesToTheLeastExposed(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(5)
	var s sample
	var ids []string
	for n := range 25 {
		ids = append(ids, s.tweet(2+n%4, time.Duration(1+n)*time.Minute, ""))
	}
	s.load(t, node)
	overlooked := ids[17]
	track(users[2], "EXPOSED", slices.DeleteFunc(ids, func(id string) bool { return id == overlooked })...)
	require.NoError(t, node.App.Engagements.WriteBack(t.Context()))
	assert.Contains(t, readFeed(t, "RECOMMENDED", 6, nil, users[1])[:6], feedItem{overlooked, "3", "FIRST_SHOWING"})
}

func TestSeenTweetsComeLast(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(4)
	var s sample
	var ids []string
	for n := range 12 {
		ids = append(ids, s.tweet(2+n%3, time.Duration(1+n)*time.Hour, ""))
	}
	s.likes(ids[1], 3)
	s.load(t, node)
	track(users[1], "EXPOSED", ids[:4]...)
	track(users[1], "CLICKED", ids[4])
	track(users[1], "DELIVERED", ids[5:8]...)

	for _, limit := range []int{1, 5, 7, 20} {
		items := readFeed(t, "RECOMMENDED", limit, nil, users[1])
		require.Len(t, items, 12)
		assert.ElementsMatch(t, ids[5:], idsOf(items[:7]))
		assert.ElementsMatch(t, ids[:5], idsOf(items[7:]))
		assert.Equal(t, feedItem{ids[1], "3", "SEEN"}, items[7])
	}
}

func TestNoAuthorHasThreeInARowWhileThereIsAChoice(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(6)
	var s sample
	for n := range 150 {
		s.likes(s.tweet(2, time.Duration(n)*time.Minute, ""), 1+n%3)
	}
	for n := range 30 {
		s.tweet(3+n%2, 30*day, "")
	}
	s.load(t, node)
	users[1].Do(follow, vars{"id": 2})

	items := readFeed(t, "RECOMMENDED", 7, nil, users[1])
	require.Len(t, items, 180)
	for i := 2; i < len(items); i++ {
		if author := items[i].author; items[i-1].author == author && items[i-2].author == author {
			require.False(t, slices.ContainsFunc(items[i:], func(later feedItem) bool { return later.author != author }), i)
		}
	}
}

func TestRepliesMoveAScoreOnlyIfAllWhoSeeTheTweetSeeThem(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(4)
	var s sample
	discussed, whispered, quiet := s.tweet(2, 5*day+2*time.Minute, ""), s.tweet(3, 5*day+time.Minute, ""), s.tweet(4, 5*day, "")
	reply := s.tweet(1, day, `,"parentTweetId":"`+discussed+`"`)
	s.tweet(1, day, `,"parentTweetId":"`+reply+`"`)
	for range 5 {
		s.tweet(1, day, `,"parentTweetId":"`+whispered+`"`+visibleTo("3"))
	}
	s.load(t, node)
	assert.Equal(t, []string{discussed, quiet, whispered}, idsOf(readFeed(t, "RECOMMENDED", 1, nil, users[0])))

	users[1].Do(setPermissions, vars{"id": reply, "input": permissions(&list{}, nil)})
	require.NoError(t, node.App.Rankings.Rank(t.Context()))
	assert.Equal(t, []string{quiet, whispered, discussed}, idsOf(readFeed(t, "RECOMMENDED", 1, nil, users[0])))
}

func TestPagingNeverRepeatsOrSkipsWhileEverythingMoves(t *testing.T) {
	t.Parallel()
	for _, limit := range []int{2, 13, 100} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(7, uint64(limit)))
			site := apptest.NewSite(t)
			nodes := []*apptest.Node{site.Start(t), site.Start(t)}
			users := nodes[0].Users(12)
			anyone := func() int { return 2 + random.IntN(11) }
			var s sample
			var due []string
			authors := map[string]int{}
			for range 100 + 12*limit {
				author, audience := anyone(), []string{"", "", "", visibleTo("1"), visibleTo("2")}[random.IntN(5)]
				id := s.tweet(author, time.Duration(random.IntN(200))*time.Hour, audience)
				if audience != visibleTo("2") {
					due, authors[id] = append(due, id), author
				}
				if random.IntN(5) == 0 {
					s.tweet(anyone(), 0, `,"parentTweetId":"`+id+`"`)
				}
				s.likes(id, max(0, random.IntN(24)-12))
			}
			s.load(t, nodes[0])
			track(users[1], "EXPOSED", due[:len(due)/4]...)
			users[1].Do(follow, vars{"id": 2})

			given, hiddenInTime := map[string]bool{}, map[string]bool{}
			items := readFeed(t, "RECOMMENDED", limit, func(page []feedItem) {
				for _, item := range page {
					given[item.id] = true
				}
				other := due[random.IntN(len(due))]
				track(users[1], "EXPOSED", append(idsOf(page), other)...)
				users[1].Do([]string{follow, unfollow}[random.IntN(2)], vars{"id": anyone()})
				engage(users[authors[other]], "likeTweet", other)
				users[anyone()].Post(vars{"content": "Newer"})
				require.NoError(t, nodes[0].App.Rankings.Rank(t.Context()))
				if random.IntN(4) == 0 {
					users[authors[other]].Do(setPermissions, vars{"id": other, "input": permissions(&list{}, nil)})
					hiddenInTime[other] = !given[other]
				}
			}, users[1], users[1].On(nodes[1]))

			assert.ElementsMatch(t, slices.DeleteFunc(due, func(id string) bool { return hiddenInTime[id] }), idsOf(items))
		})
	}
}
