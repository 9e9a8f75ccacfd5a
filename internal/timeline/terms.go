package timeline

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
)

// Term names the list, in search_entries, of the tweets that have some word. Package search keeps those lists.
type Term int64

// TermOf may give two words one term, which costs time only.
func TermOf(word string) Term { return Term(termKind.ofText(word)) }

// Terms narrows a selection to the tweets that have all of some words.
type Terms struct {
	// DB is where the lists are read. They are not cached: naming every word of every new tweet in the log would cost
	// more than it saves.
	DB  *ent.Client
	All []Term
	// Unindexed are tweets that may have the words without being in their lists.
	Unindexed []Place
	// Match is the test that counts.
	Match func(*access.Tweet) bool
}

// Matching gives the selection of the tweets that meet a filter and have some words.
func Matching(filter Filter, terms Terms) Selection {
	return Selection{filter: filter.normalised(), terms: terms}
}

// Scope tells the selection's filter from any other, for a cursor.
func (s Selection) Scope() string { return s.filter.scope() }

// streams gives one stream for each term, and the windows of theirs that fill must keep covered.
func (t Terms) streams() (streams []stream, windows []*window) {
	unindexed := slices.SortedFunc(slices.Values(t.Unindexed), newestFirst)
	for _, term := range t.All {
		indexed := newWindows(list(term))[0]
		windows = append(windows, indexed)
		streams = append(streams, stream{open: func(_ context.Context, s *stream) error {
			s.windows = []*window{indexed, {entries: unindexed, extent: extent{floor: Oldest}}}
			return nil
		}})
	}
	return streams, windows
}

// fill makes every window cover a place.
func (t Terms) fill(ctx context.Context, windows []*window, at Place) error {
	var lacking []segment
	for _, w := range windows {
		if !w.covers(at) {
			lacking = append(lacking, segment{list: w.list, below: at})
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	loaded, err := loadSegments(ctx, t.DB, lacking)
	if err != nil {
		return err
	}
	for _, w := range windows {
		if !w.covers(at) {
			w.hold(loaded[segment{list: w.list, below: at}])
		}
	}
	return nil
}
