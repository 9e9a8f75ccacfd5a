package search

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestOnePersonCountsOnceForAWord(t *testing.T) {
	users := start(t).Users(3)
	first := post(users[1], "The tide, the TIDE! #Sea")
	second := post(users[1], "tide at https://example.org/harbour with @user2 in 2024")
	post(users[2], "tide #sea")
	post(users[3], "Go")
	post(users[3], "tide secret", vars{"permissions": onlyMe})
	assert.Equal(t, []string{"#sea 2", "tide 2", "go 1"}, trending(users[3], ""))
	assert.Equal(t, []string{"#sea 2"}, trending(users[0], "(kind: HASHTAG)"))
	assert.Equal(t, []string{"tide 2"}, trending(users[0], "(kind: WORD, limit: 1)"))
	remove(users[1], first)
	assert.Equal(t, []string{"tide 2", "#sea 1", "go 1"}, trending(users[0], ""))
	edit(users[1], second, "go")
	assert.Equal(t, []string{"go 2", "#sea 1", "tide 1"}, trending(users[0], ""))
}

func TestChineseTrendsByWordsInBothScripts(t *testing.T) {
	users := start(t).Users(2)
	post(users[1], "我們今天在台北的圖書館，真的沒有什麼")
	post(users[2], "#旅行#我们已经在台北学习了")
	assert.Equal(t, []string{"台北 2", "#旅行 1", "圖書館 1", "学习 1"}, trending(users[0], ""))
}

func TestRepliesStopCountingWithTheTweetTheyInheritFrom(t *testing.T) {
	node := start(t)
	users := node.Users(2)
	lines := []string{tweetLine(1, 1, "root", nil), tweetLine(2, 1, "middle", vars{"parentTweetId": tweetID(1)})}
	for n := 3; n < 600; n++ {
		lines = append(lines, tweetLine(n, 2, "reply", vars{"parentTweetId": tweetID(n - 1)}))
	}
	node.Import(lines...)
	catchUp(t, node)
	all := []string{"middle 1", "reply 1", "root 1"}
	assert.Equal(t, all, trending(users[0], ""))
	for id, left := range map[int][]string{1: nil, 2: {"root 1"}} {
		setPublic(users[1], tweetID(id), false)
		assert.Equal(t, left, trending(users[0], ""))
		setPublic(users[1], tweetID(id), true)
		assert.Equal(t, all, trending(users[0], ""))
	}
	remove(users[1], tweetID(1))
	assert.Empty(t, trending(users[0], ""))
	assert.Zero(t, node.App.DB.Client.KeywordUse.Query().CountX(t.Context()))
}

func TestWeeksStartOnMondayInTheConfiguredZone(t *testing.T) {
	site := apptest.NewSite(t)
	site.Store.TimeZone = "America/New_York"
	node := site.Start(t)
	anyone := node.Users(1)[0]
	zone, err := time.LoadLocation(site.Store.TimeZone)
	require.NoError(t, err)
	year, month, day := time.Now().In(zone).Date()
	monday := time.Date(year, month, day, 0, 0, 0, 0, zone)
	for monday.Weekday() != time.Monday {
		monday = monday.AddDate(0, 0, -1)
	}
	node.Import(
		tweetLine(1, 1, "monday", vars{"createTime": monday.Unix()}),
		tweetLine(2, 1, "sunday", vars{"createTime": monday.Unix() - 1}),
		tweetLine(3, 1, "season", vars{"createTime": monday.AddDate(0, 0, -7*26).Unix()}))
	assert.Equal(t, []string{"monday 1"}, trending(anyone, ""))
	assert.Equal(t, []string{"sunday 1"}, trending(anyone, "(weeksAgo: 1)"))
	assert.Equal(t, []string{"season 1"}, trending(anyone, "(weeksAgo: 26)"))
	refusal := anyone.Fails("BAD_USER_INPUT", "{ trendingKeywords(weeksAgo: -1) { word } }", nil)
	assert.Equal(t, "weeksAgo", refusal.Get("extensions.field").Str)
}
