package search

import (
	"context"
	"math"
	"slices"

	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/timeline"
)

// windowSize is how many hits are ranked against each other. It keeps a common word as cheap as a rare one.
const windowSize = 200

// A cursor holds the place above its window and the window's last place, then the hit's rank: its score and its own
// place. The bounds keep a window still while tweets come and go.
const cursorBottom, cursorRank = 2, 4

// byRelevance gives one more hit than fills a page, if there are so many: what is left of the cursor's window, then
// those of older windows.
func (h *hits) byRelevance(ctx context.Context, list paging.List) ([]hit, error) {
	var found []hit
	if after := list.After; after != nil {
		window, err := h.take(ctx, math.MaxInt, timeline.Place{Time: after[cursorBottom], Seq: after[cursorBottom+1]})
		if err != nil {
			return nil, err
		}
		h.rank(window, after[:cursorRank])
		found = slices.DeleteFunc(window, func(given hit) bool { return slices.Compare(given.cursor, after) >= 0 })
	}
	for len(found) <= list.Limit {
		window, err := h.take(ctx, windowSize, timeline.Oldest)
		if len(window) == 0 || err != nil {
			return found, err
		}
		first, last := window[0], window[len(window)-1]
		h.rank(window, []int64{first.CreateTime, first.Seq + 1, last.CreateTime, last.Seq})
		found = append(found, window...)
	}
	return found[:list.Limit+1], nil
}

// rank sorts a window, best first and then newest first.
func (h *hits) rank(window []hit, bounds []int64) {
	for i, found := range window {
		window[i].cursor = slices.Concat(bounds, []int64{found.document.score(h.query), found.CreateTime, found.Seq})
	}
	slices.SortFunc(window, func(a, b hit) int { return slices.Compare(b.cursor, a.cursor) })
}
