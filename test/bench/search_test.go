package bench

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/testenv"
	"github.com/pharos-server/pharos/internal/text"
)

var searchedTweets = flag.Int("searched-tweets", 1_000_000, "how many tweets BenchmarkSearch scales the real posts to")

const (
	// searchCalls are sent one at a time, so that a latency is that of a search and not of a queue.
	searchCalls = 400
	// Each rare word is added to about rareUses tweets, since scaling alone leaves no word rare.
	rareUses = 40
	// The tweets span searchedWeeks, so a million put 100,000 into each.
	searchedWeeks = 10
)

// BenchmarkSearch times search and trends on the real posts, repeated. Three threads in ten are for groups only.
func BenchmarkSearch(b *testing.B) {
	posts, err := os.ReadFile(testenv.SharedData(b, "posts/posts.jsonl"))
	require.NoError(b, err)
	var texts []string
	gjson.ForEachLine(string(posts), func(line gjson.Result) bool {
		texts = append(texts, line.Get("text").Str)
		return true
	})
	binary, random, c := build(b), rand.New(rand.NewPCG(1, 2)), &community{}
	rareWord := func() string { return fmt.Sprint("rare", random.IntN(*searchedTweets/rareUses)) }
	c.tweetFile = writeLines(b, func(write func(object)) {
		s := shape{tweets: *searchedTweets, restricted: 0.3, days: 7 * searchedWeeks}
		c.writeTweets(random, s, func(line object) {
			if line["type"] == "tweet" {
				line["content"] = texts[random.IntN(len(texts))] + " " + rareWord()
			}
			write(line)
		})
	})
	byID := c.byID()
	oneOf := func(queries ...string) func() string {
		return func() string { return queries[random.IntN(len(queries))] }
	}
	rows := []struct {
		name  string
		query func() string
	}{
		{"rare", rareWord},
		{"common", oneOf("the", "to", "de", "you", "的", "我们", "love", "day")},
		{"phrase", oneOf(`"of the"`, `"in the"`, `"thank you"`, `"i love"`)},
		{"rareAndCommon", func() string { return rareWord() + " the" }},
	}

	for _, backEnd := range []string{"mysql", "sqlite"} {
		b.Run(backEnd, func(b *testing.B) {
			site := install(b, binary, backEnd)
			site.load(b, c.tweetFile)
			elapsed := site.index(b)
			b.Run("index", func(b *testing.B) {
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(float64(*searchedTweets)/elapsed.Seconds(), "tweets/s")
			})
			d, pharos := newDriver(site.tokens(b)), start(b, site.command("serve"), site.helpers...)
			for _, row := range rows {
				for _, order := range []string{"RELEVANCE", "NEWEST"} {
					d.timeEach(b, row.name+"/"+order, pharos, func(viewer int) call {
						return c.searchCall(byID, viewer, row.query(), order, row.name != "rareAndCommon")
					})
				}
			}
			d.timeEach(b, "trending", pharos, func(int) call {
				return checked(operation("{ trendingKeywords(weeksAgo: 1) { word count } }", nil), func(answer []byte) bool {
					return gjson.GetBytes(answer, "data.trendingKeywords.#").Int() == pageSize
				})
			})
		})
	}
}

var queryWord = regexp.MustCompile(`\pL+\d*`)

// searchCall checks that each hit has the query's words and may be seen.
func (c *community) searchCall(byID map[string]*post, viewer int, query, order string, mustFind bool) call {
	body := operation("query($q: String!) { searchTweets(query: $q, orderBy: "+order+") { nodes { id title content "+
		"createTime author { id userName } } hasNextPage endCursor } }", object{"q": query})
	return checked(body, func(answer []byte) bool {
		hits := gjson.GetBytes(answer, "data.searchTweets.nodes").Array()
		return (len(hits) > 0 || !mustFind) && !slices.ContainsFunc(hits, func(hit gjson.Result) bool {
			lacks := func(word string) bool { return !strings.Contains(text.Key(hit.Get("content").Str), word) }
			return !c.canView(viewer, byID[hit.Get("id").Str]) || slices.ContainsFunc(queryWord.FindAllString(query, -1), lacks)
		})
	})
}

// timeEach reports the latencies of calls by random viewers. Nothing is warmed first.
func (d driver) timeEach(b *testing.B, name string, s server, next work) {
	var latencies []time.Duration
	b.Run(name, func(b *testing.B) {
		var answer bytes.Buffer
		for len(latencies) < searchCalls { // the framework's second call only reports
			viewer := everyone.any(0)
			c, began := next(viewer), time.Now()
			require.NoError(b, d.send(s.url, viewer, c.body, &answer))
			latencies = append(latencies, time.Since(began))
			require.True(b, bytes.HasPrefix(answer.Bytes(), []byte(`{"data":`)) && c.isRight(answer.Bytes()),
				"wrong answer for user %d to %s: %.600s", viewer, c.body, &answer)
		}
		slices.Sort(latencies)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(latencies[searchCalls/2].Microseconds())/1e3, "p50-ms")
		b.ReportMetric(float64(latencies[searchCalls*95/100].Microseconds())/1e3, "p95-ms")
	})
}
