package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/database"
)

func TestWordsAndPhrasesAreFoundAsPeopleTypeThem(t *testing.T) {
	node := start(t)
	users := node.Users(1)
	const (
		golang  = "I write Go, and big DATA pipelines"
		java    = "Java or JavaScript? data is big"
		chinese = "我在台北學習資料分析，用Go"
		apart   = "舞台，北方"
		sharp   = "C++ and C# beat node.js 100% 🔥"
		french  = "L'école du café"
		thai    = "อร่อยทุกรสชาติเลย"
	)
	for _, content := range []string{golang, java, chinese, apart, sharp, french, thai} {
		post(users[1], content)
	}
	post(users[1], "plain", vars{"title": "Lighthouse", "hashtags": []string{"machine learning"}})
	beforeAndAfterIndexing(t, node, func() {
		for query, want := range map[string][]string{
			"go": {chinese, golang}, "ＧＯ": {chinese, golang}, "data": {java, golang}, "java": {java}, "script": nil,
			"big data": {java, golang}, `"big data"`: {golang}, "“big data": {golang}, `"data big"`: nil, "data，go": {golang},
			"台北": {chinese}, "北": {apart, chinese}, "資料分析": {chinese}, "分析　台北": {chinese}, "台北分析": nil,
			"「學習資料」": {chinese}, "用go": {chinese}, "รสชาติ": {thai},
			"c++": {sharp}, "C#": {sharp}, "c": nil, "node.js": {sharp}, "js.node": nil, "🔥": {sharp},
			"école": {french}, "l’école": {french}, "cafe": nil,
			"lighthouse": {"plain"}, "#machine learning": {"plain"}, `"plain lighthouse"`: nil,
			"+data -java": {java}, "java OR go": nil, "java OR data": {java}, "jav*": nil, "100%": {sharp},
			"%": nil, `"`: nil, `') --\`: nil,
		} {
			assert.Equal(t, want, find(users[0], query), query)
		}
	})
}

func TestHitsFollowEachChangeAtOnce(t *testing.T) {
	site := apptest.NewSite(t)
	site.Server.Worker = false
	node := site.Start(t)
	users := node.Users(3)
	ada, bob := users[1], users[2].On(site.Start(t))
	expect := func(query string, want ...string) {
		t.Helper()
		beforeAndAfterIndexing(t, node, func() { assert.Equal(t, want, find(bob, query)) })
	}
	root := post(ada, "harbour rope")
	expect("rope", "harbour rope")
	edit(ada, root, "harbour sail")
	assert.Empty(t, find(bob, "rope"))
	expect("sail", "harbour sail")
	reply := post(users[3], "sail reply", vars{"parentTweetId": root})
	expect("sail", "sail reply", "harbour sail")

	setPublic(ada, root, false)
	expect("sail")
	assert.Len(t, find(ada, "sail"), 2)
	setPublic(ada, root, true)
	bob.Do(`mutation { muteUser(id: 3) { id } }`, nil)
	expect("sail", "harbour sail")
	ada.Do(`mutation { blockUser(id: 2) { id } }`, nil)
	expect("sail")

	remove(ada, root)
	assert.Empty(t, find(ada, "sail"))
	assert.Equal(t, []string{"sail reply"}, find(users[3], "sail"))
	remove(users[3], reply)
	catchUp(t, node)
	left, err := database.IDs(t.Context(), node.App.DB.Client,
		"SELECT list FROM search_entries UNION SELECT id FROM indexed_tweets")
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestADraftIsNoHitUntilItIsPublished(t *testing.T) {
	node := start(t)
	ada := node.Users(1)[1]
	id := ada.Do(`mutation { createFootprint(input: {title: "Quay", content: "moved house", occurAt: 0}) { id } }`, nil).
		Get("createFootprint.id").Str
	beforeAndAfterIndexing(t, node, func() {
		assert.Empty(t, find(ada, "quay"))
		assert.Empty(t, trending(ada, ""))
	})
	ada.Do(`mutation($id: ID!) { publishFootprint(id: $id) { id } }`, vars{"id": id})
	beforeAndAfterIndexing(t, node, func() {
		assert.Equal(t, []string{"moved house"}, find(ada, "quay"))
		assert.Contains(t, trending(ada, ""), "quay 1")
	})
}

func TestFiltersNarrowASearch(t *testing.T) {
	node := start(t)
	users := node.Users(2)
	root := post(users[1], "tide one", vars{"category": "Tech"})
	post(users[2], "tide two #sea", vars{"parentTweetId": root})
	post(users[2], "wind #sea", vars{"category": "Tech"})
	beforeAndAfterIndexing(t, node, func() {
		for _, filter := range []vars{{"authorId": 2}, {"hashtag": "SEA"}, {"parentTweetId": root}} {
			assert.Equal(t, [][]string{{"tide two #sea"}}, pages(users[0], searchTweets, vars{"query": "tide", "filter": filter}))
		}
		assert.Equal(t, [][]string{{"tide one"}},
			pages(users[0], searchTweets, vars{"query": "tide", "filter": vars{"category": "Tech"}}))
	})
}

func TestRelevancePutsTitlesAndCloseWordsFirst(t *testing.T) {
	ada := start(t).Users(1)[1]
	long := "data " + strings.Repeat("and so on ", 30) + "big"
	post(ada, "in the title", vars{"title": "big data"})
	for _, content := range []string{"big data is here", "data is big here", long} {
		post(ada, content)
	}
	assert.Equal(t, [][]string{{"in the title", "big data is here"}, {"data is big here", long}},
		pages(ada, searchTweets, vars{"query": "big data", "order": "RELEVANCE", "limit": 2}))
}

func TestPagingByRelevanceReachesEachHitOnceWhileTweetsComeAndGo(t *testing.T) {
	node := start(t)
	ada := node.Users(1)[1]
	var lines, want []string
	for n := range 650 {
		want = append(want, fmt.Sprint(strings.Repeat("tide ", 1+n%7), n))
		lines = append(lines, tweetLine(n+1, 1, want[n], vars{"createTime": 1000 + n/40}))
	}
	node.Import(lines...)
	catchUp(t, node)
	var got []string
	for given := (vars{"query": "tide", "order": "RELEVANCE", "limit": 70}); ; {
		page := ada.Do(searchTweets, given).Get("page")
		shown := texts(page.Get("nodes.#.shown"))
		if got = append(got, shown...); !page.Get("hasNextPage").Bool() {
			break
		}
		require.Len(t, shown, 70)
		given["after"] = page.Get("endCursor").Str
		post(ada, "tide")
		remove(ada, tweetID(1+slices.Index(want, shown[69])))
	}
	assert.ElementsMatch(t, want, got)
}

func TestHiddenTweetsLeaveNoTrace(t *testing.T) {
	now := time.Now().Unix()
	observe := func(withHidden bool) (seen []any) {
		node := start(t)
		outsider := node.Users(9)[9]
		var lines []string
		for n := 1; n <= 1500; n++ {
			content, more := fmt.Sprintf("%s台北 wind%d n%d", strings.Repeat("tide ", 1+n%4), n%7, n), vars{"createTime": now}
			if n%5 != 0 {
				if content += " secret #secret"; n%5 == 1 {
					more["permissions"] = onlyMe
				} else {
					more["parentTweetId"] = tweetID(n - 1)
				}
			}
			if withHidden || n%5 == 0 {
				lines = append(lines, tweetLine(n, 1+n/5%8, content, more))
			}
		}
		node.Import(lines...)
		catchUp(t, node)
		for _, query := range []string{"tide", "台北 wind3", `"tide tide tide"`, "secret", "n7"} {
			for _, order := range []string{"NEWEST", "RELEVANCE"} {
				seen = append(seen, pages(outsider, searchTweets, vars{"query": query, "order": order, "limit": 90}))
			}
		}
		return append(seen, trending(outsider, "(limit: 100)"))
	}
	without := observe(false)
	require.Len(t, slices.Concat(without[0].([][]string)...), 300)
	require.Contains(t, without[len(without)-1], "tide 8")
	assert.Equal(t, without, observe(true))
}

func TestBadSearchesAreRefusedWithTheField(t *testing.T) {
	ada := start(t).Users(1)[1]
	post(ada, "tide wind")
	cursor := ada.Do(searchTweets, vars{"query": "tide"}).Get("page.endCursor").Str
	for field, cases := range map[string][]vars{
		"query": {{"query": " \n"}, {"query": strings.Repeat("字", 201)}, {"query": "a\x00b"}},
		"limit": {{"query": "tide", "limit": 101}},
		"after": {{"query": "wind", "after": cursor}, {"query": "tide", "order": "RELEVANCE", "after": cursor}},
	} {
		for _, given := range cases {
			assert.Equal(t, field, ada.Fails("BAD_USER_INPUT", searchTweets, given).Get("extensions.field").Str)
		}
	}
}

func TestReindexRestoresSearchAndTrends(t *testing.T) {
	node := start(t)
	ada := node.Users(1)[1]
	post(ada, "tide")
	catchUp(t, node)
	for _, table := range []string{"search_entries", "user_terms", "counted_tweets", "keyword_uses", "keyword_counts"} {
		_, err := node.App.DB.Writer.ExecContext(t.Context(), "DELETE FROM "+table)
		require.NoError(t, err)
	}
	require.Empty(t, find(ada, "tide"))
	for range 2 {
		require.NoError(t, node.App.Reindex(t.Context(), func(int) {}))
		assert.Equal(t, []string{"tide"}, find(ada, "tide"))
		assert.Equal(t, []string{"tide 1"}, trending(ada, ""))
		assert.Equal(t, [][]string{{"user1"}}, pages(ada, searchUsers, vars{"query": "use"}))
	}
}
