package search

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/timeline"
)

// Order is which hits come first.
type Order string

// The orders.
const (
	Relevance Order = "RELEVANCE"
	Newest    Order = "NEWEST"
)

// Tweets gives a page of the tweets that the viewer may see, has not muted, and is looking for.
func (s *Search) Tweets(
	ctx context.Context, viewer *access.Viewer, request Request, order Order, filter timeline.Filter,
) (*paging.Page[*access.Tweet], error) {
	line, err := cleanQuery(request.Query)
	if err != nil {
		return nil, err
	}
	q := parse(line)
	scope := fmt.Sprintf("search %s %#v %s", order, q, timeline.Matching(filter, timeline.Terms{}).Scope())
	list, err := s.Cursors.List(scope, request.Request)
	if err != nil {
		return nil, err
	}
	var found []hit
	if len(q) > 0 {
		// In either order, a cursor begins with the place below which to read.
		start := timeline.Newest
		if list.After != nil {
			start = timeline.Place{Time: list.After[0], Seq: list.After[1]}
		}
		hits, err := s.read(ctx, viewer, q, filter, start)
		if err != nil {
			return nil, err
		}
		if order == Newest {
			found, err = hits.take(ctx, list.Limit+1, timeline.Oldest)
		} else {
			found, err = hits.byRelevance(ctx, list)
		}
		if err != nil {
			return nil, err
		}
	}
	s.remember(ctx, viewer, request, list, line)
	return pageOf(list, found), nil
}

func pageOf(list paging.List, found []hit) *paging.Page[*access.Tweet] {
	tweets := make([]*access.Tweet, len(found))
	for i, h := range found {
		tweets[i] = h.Tweet
	}
	return access.CutPage(list, tweets, func(*access.Tweet) []int64 { return found[min(len(found), list.Limit)-1].cursor })
}
