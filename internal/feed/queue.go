package feed

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
)

// maxFetch is the most candidates that go to the door at once.
const maxFetch = 512

// fetcher gives a source's next tweets that the viewer may be given, about count of them, and whether it has more.
type fetcher func(ctx context.Context, count int) (tweets []*access.Tweet, more bool, err error)

// queue is one source of recommendations, read only as far as it is needed.
type queue struct {
	fetch fetcher
	// taken is shared by the queues of a page, since one tweet can be in several.
	taken map[int64]*access.Tweet

	waiting []*access.Tweet
	batch   int
	dry     bool
}

// at gives the nth tweet from the first that is not taken, or nil past the end. It may be one that is.
func (q *queue) at(ctx context.Context, n int) (*access.Tweet, error) {
	for q.dropTaken(); n >= len(q.waiting) && !q.dry; q.dropTaken() {
		tweets, more, err := q.fetch(ctx, q.batch)
		if err != nil {
			return nil, err
		}
		q.waiting, q.dry, q.batch = append(q.waiting, tweets...), !more, min(2*q.batch, maxFetch)
	}
	if n >= len(q.waiting) {
		return nil, nil
	}
	return q.waiting[n], nil
}

func (q *queue) dropTaken() {
	for len(q.waiting) > 0 && q.taken[q.waiting[0].Seq] != nil {
		q.waiting = q.waiting[1:]
	}
}

// first gives the first tweet that is not taken and not by one author, looking so many deep.
func (q *queue) first(ctx context.Context, notBy int64, depth int) (*access.Tweet, error) {
	for n := range depth {
		tweet, err := q.at(ctx, n)
		if tweet == nil || tweet.AuthorID != notBy && q.taken[tweet.Seq] == nil {
			return tweet, err
		}
	}
	return nil, nil
}

// rest gives the first tweet in hand that is not taken, or nil.
func (q *queue) rest() *access.Tweet {
	if q.dropTaken(); len(q.waiting) == 0 {
		return nil
	}
	return q.waiting[0]
}
