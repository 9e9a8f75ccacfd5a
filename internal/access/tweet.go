package access

import (
	"sync"

	"github.com/pharos-server/pharos/internal/platform/paging"
)

// row keeps the embedded field unexported, so that no other package can build a Tweet round a Row.
type row = Row

// Tweet is a tweet that the request's viewer may see.
type Tweet struct {
	*row
	// FeedReason is set by a feed that recommends the tweet.
	FeedReason *FeedReason

	cohort *cohort
	index  int
}

// FeedReason is a value of the enum of that name.
type FeedReason string

// cohort is tweets that a response shows side by side, such as a page or the parents of a page.
type cohort struct {
	tweets []*Tweet

	mu      sync.Mutex
	batches map[string]any
}

// CutPage is paging.Cut for tweets, which need not have come through the door together.
func CutPage(list paging.List, tweets []*Tweet, place func(*Tweet) []int64) *paging.Page[*Tweet] {
	page := paging.Cut(list, tweets, place)
	Together(page.Nodes)
	return page
}

// Together has later calls of Batch treat these tweets as one page. Nil entries are skipped.
func Together(tweets []*Tweet) {
	shared := &cohort{tweets: make([]*Tweet, 0, len(tweets))}
	for _, tweet := range tweets {
		if tweet != nil {
			tweet.cohort, tweet.index = shared, len(shared.tweets)
			shared.tweets = append(shared.tweets, tweet)
		}
	}
}

// Batch gives one tweet's value of a field, having loaded that field once for the tweet's whole page. Nothing waits
// for keys to gather, and nothing outlives the page, so a mutation's result is never served from an earlier load.
func Batch[V any](tweet *Tweet, field string, load func(page []*Tweet) ([]V, error)) (V, error) {
	shared := tweet.cohort
	shared.mu.Lock()
	batch, begun := shared.batches[field].(func() ([]V, error))
	if !begun {
		batch = sync.OnceValues(func() ([]V, error) { return load(shared.tweets) })
		if shared.batches == nil {
			shared.batches = map[string]any{}
		}
		shared.batches[field] = batch
	}
	shared.mu.Unlock()

	values, err := batch()
	if err != nil {
		var none V
		return none, err
	}
	return values[tweet.index], nil
}

// SeqsOf gives the tweets' sequence numbers.
func SeqsOf(tweets []*Tweet) []int64 {
	seqs := make([]int64, len(tweets))
	for i, tweet := range tweets {
		seqs[i] = tweet.Seq
	}
	return seqs
}
