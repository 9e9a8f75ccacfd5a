//go:build linux

package chaos

import (
	"bufio"
	"context"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// paths are the requests that can show a tweet.
var paths = []kind{single, list, search, imageBytes}

const (
	shown = `{ id content version }`

	readTweet   = `query($id: ID!) { tweet(id: $id) { id content version images { url } replies { nodes ` + shown + ` } } }`
	readTweets  = `query($ids: [ID!]!) { tweets(ids: $ids) ` + shown + ` }`
	listTweets  = `query($by: ID) { paginateTweets(filter: {authorId: $by}) { nodes ` + shown + ` } }`
	searchWord  = `query($word: String!) { searchTweets(query: $word, remember: false) { nodes ` + shown + ` } }`
	findModels  = `query($goal: String!) { roleModels(goal: $goal, limit: 20) { user { id } } }`
	maxTweetIDs = 200
)

func (w *workload) browse(dice *rand.Rand) {
	if threads := w.recent(40); len(threads) > 0 {
		w.look(w.anywhere(dice, reader), paths[dice.IntN(len(paths))], threads[dice.IntN(len(threads))])
	}
}

// look has the reader try to see a thread.
func (w *workload) look(c client, path kind, t *thread) {
	switch path {
	case single:
		a := c.send(single, readTweet, vars{"id": t.id})
		w.saw(a.call, append(a.get("tweet.replies.nodes").Array(), a.get("tweet"))...)
		w.with(func() {
			if a.ok() && !a.get("tweet").IsObject() {
				w.misses = append(w.misses, sighting{call: a.call, word: t.word})
			}
			if url := a.get("tweet.images.0.url"); url.Exists() {
				t.imageURL = url.Str
			}
		})
	case list:
		a := c.send(list, listTweets, vars{"by": t.author})
		w.saw(a.call, a.get("paginateTweets.nodes").Array()...)
		a = c.send(list, listTweets, nil)
		w.saw(a.call, a.get("paginateTweets.nodes").Array()...)
	case search:
		a := c.send(search, searchWord, vars{"word": t.word})
		w.saw(a.call, a.get("searchTweets.nodes").Array()...)
	case imageBytes:
		var url string
		if w.with(func() { url = t.imageURL }); url == "" {
			return
		}
		if a := c.fetch(url); a.ok() && a.body != "" {
			w.with(func() { w.sightings = append(w.sightings, sighting{call: a.call, word: t.word}) })
		}
	}
}

func idsOf(threads []*thread) []string {
	ids := []string{}
	for _, t := range threads {
		ids = append(ids, t.id)
	}
	return ids
}

// sweep has the reader ask each node for every thread there has been, since an old cache would hold the old ones.
func (w *workload) sweep() {
	for threads := range slices.Chunk(w.recent(1<<30), maxTweetIDs) {
		for node := range w.nodes {
			a := w.insist(node, reader, single, readTweets, vars{"ids": idsOf(threads)})
			w.saw(a.call, a.get("tweets").Array()...)
		}
	}
}

func (w *workload) watchAdded(node int) {
	w.watch(w.ctx, node, `subscription { tweetAdded `+shown+` }`, nil, "tweetAdded")
}

// watchChanged starts afresh now and then, to take in the new threads.
func (w *workload) watchChanged(node int) {
	ctx, cancel := context.WithTimeout(w.ctx, 3*time.Second)
	defer cancel()
	if ids := idsOf(w.recent(40)); len(ids) > 0 {
		w.watch(ctx, node, `subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { tweet `+shown+` } }`, vars{"ids": ids},
			"tweetChanged.tweet")
	}
}

// watch records what a subscription shows the reader, until it ends.
func (w *workload) watch(ctx context.Context, node int, query string, variables vars, path string) {
	body, _ := json.Marshal(vars{"query": query, "variables": variables}) // plain values always encode
	request := w.on(node, reader).request(ctx, http.MethodPost, "/graphql", "application/json", body)
	request.Header.Set("Accept", "text/event-stream")
	response, err := web.Do(request)
	if err != nil {
		return
	}
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		if event, found := strings.CutPrefix(lines.Text(), "data: "); found {
			w.saw(call{kind: subscription, ended: w.now()}, gjson.Get(event, "data."+path))
		}
	}
}
