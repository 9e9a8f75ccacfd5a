package model_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

const (
	searchQuery = `query($query: String!, $order: SearchOrder!, $limit: Int!, $after: String) {
		searchTweets(query: $query, orderBy: $order, limit: $limit, after: $after, remember: false) {
			nodes { id } ` + pageFields + ` } }`
	trendsQuery = `query($ago: Int!) { trendingKeywords(kind: HASHTAG, limit: 100, weeksAgo: $ago) { word count } }`
)

var (
	// searches must each find something.
	searches = []string{"text", "TITLE", "ｇｏ", "café", "cafe", "東京", "#news", "title go"}

	searchCases = append(each(searches, func(query string) string { return "a search finds " + query }),
		"a search finds a phrase", "a search passes over a phrase's words", "a search passes over an earlier version",
		"a search passes over a hidden tweet", "a search passes over a blocked author",
		"a search passes over a muted author", "a search passes over the viewer's draft",
		"hashtags trend this week", "hashtags trend in an earlier week", "a hashtag trends by several people",
	)
)

// compareSearchAndTrends asks the same before and after the worker's indexing, which must change no answer.
func (s *stage) compareSearchAndTrends() {
	queries := append(s.anyPhrases(), searches...)
	compare := func() {
		for _, viewer := range s.everyone() {
			o := s.observer(viewer, s.anyNode())
			for _, query := range queries {
				o.compareSearch(query)
			}
			o.compareTrends()
		}
	}
	s.record("search before catching up")
	compare()
	require.NoError(s.t, s.nodes[s.anyNode()].App.CatchUp(s.t.Context()))
	s.record("search after catching up")
	compare()
}

// anyPhrases are a title, its words the wrong way round, and what a tweet said before and after an edit.
func (s *stage) anyPhrases() (phrases []string) {
	titled := where(s.world.Search(model.Nobody, "title"), func(tweet *model.Tweet) bool { return tweet.Latest().Title != "" })
	if tweet := pick(s.dice, titled); tweet != nil {
		word, number, _ := strings.Cut(tweet.Latest().Title, " ")
		title, reversed := `"`+word+" "+number+`"`, `"`+number+" "+word+`"`
		phrases = append(phrases, title, reversed)
		s.cover("a search finds a phrase", tweet.Answers(title))
		s.cover("a search passes over a phrase's words", !tweet.Answers(reversed))
	}
	rewritten := where(s.world.Tweets, func(tweet *model.Tweet) bool {
		was, now := tweet.Revisions[0].Content, tweet.Latest().Content
		return !tweet.Draft && was != now && wording.MatchString(was) && wording.MatchString(now)
	})
	if tweet := pick(s.dice, rewritten); tweet != nil {
		phrases = append(phrases, `"`+tweet.Revisions[0].Content+`"`, `"`+tweet.Latest().Content+`"`)
		s.cover("a search passes over an earlier version", true)
	}
	return phrases
}

func (o observer) compareSearch(query string) {
	hits := o.world.Search(o.viewer, query)
	ids := each(hits, idOf)
	pagedList[model.TweetID]{
		query: searchQuery, vars: object{"query": query, "order": "NEWEST"}, path: "searchTweets",
		items: ids, render: withID[model.TweetID],
	}.walk(o, toTheEnd(20, 100, 100))

	ranked := o.allNodes(searchQuery, object{"query": query, "order": "RELEVANCE"})
	got := each(ranked, func(hit gjson.Result) model.TweetID { return model.TweetID(hit.Get("id").Str) })
	require.ElementsMatch(o.t, ids, got, asking, o.viewer, o.node, query+" by relevance")

	o.cover("a search finds "+query, len(hits) > 0)
	for _, tweet := range o.world.Tweets {
		if !slices.Contains(hits, tweet) && tweet.Answers(query) {
			visible, parted := o.world.Can(o.viewer, model.View, tweet), o.world.Parted(o.viewer, tweet.Author)
			o.cover("a search passes over a hidden tweet", !visible && !parted && !tweet.Draft)
			o.cover("a search passes over a blocked author", parted && o.world.Can(model.Nobody, model.View, tweet))
			o.cover("a search passes over a muted author", visible && !tweet.Draft)
			o.cover("a search passes over the viewer's draft", visible && tweet.Draft)
		}
	}
}

// compareTrends reads this week, and the week of most imported tweets.
func (o observer) compareTrends() {
	thisWeek := model.Week(time.Now().Unix())
	for _, week := range []int64{thisWeek, model.Week(newYear)} {
		got := o.client(o.viewer, o.node).Do(trendsQuery, object{"ago": thisWeek - week}).Get("trendingKeywords")
		if model.Week(time.Now().Unix()) != thisWeek {
			return // the server may have counted from either week
		}
		trends := o.world.Trends(week)
		want := each(trends, func(trend model.Trend) any { return object{"word": trend.Hashtag, "count": trend.People} })
		o.requireJSON(want, got.Raw, asking, o.viewer, o.node, fmt.Sprint("for the trends of ", thisWeek-week, " weeks ago"))
		o.cover("hashtags trend this week", len(trends) > 0 && week == thisWeek)
		o.cover("hashtags trend in an earlier week", len(trends) > 0 && week != thisWeek)
		o.cover("a hashtag trends by several people", len(trends) > 0 && trends[0].People > 1)
	}
}
