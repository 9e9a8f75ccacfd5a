package timeline

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
)

const (
	// patience is how many candidates the door may refuse before lists that would only rule some out are opened.
	// Most filters, and nearly all replies, never need them.
	patience = 32
	// listsPerCheck is about how many cached lists can be merged for the cost of one check at the door.
	listsPerCheck = 4
)

// Selection is which tweets a Reader gives, of those that its viewer may see.
type Selection struct {
	// filter is normalised.
	filter Filter
	// Roots leaves out replies.
	Roots bool
	// Authors, unless it is nil, is the sorted set of those whose tweets are wanted. It needs Roots.
	Authors []int64
	// GiveUpAfter, unless it is zero, ends the reader once so many candidates have been refused.
	GiveUpAfter int
	// Sift, if set, drops candidates before they are loaded.
	Sift func(ctx context.Context, seqs []int64) ([]int64, error)
}

func (s Selection) matches(tweet *access.Tweet) bool {
	return s.filter.matches(tweet) && (!s.Roots || tweet.ParentSeq == 0) &&
		(s.Authors == nil || access.Has(s.Authors, tweet.AuthorID))
}

// stream is a set of lists, at least one of which holds each tweet of the answer.
type stream struct {
	open func(context.Context) ([]*window, error)
	// worthAfter is how many refusals make it worth opening.
	worthAfter int
}

func streamOf(worthAfter int, lists ...list) stream {
	return stream{func(context.Context) ([]*window, error) { return newWindows(lists...), nil }, worthAfter}
}

// Reader goes down a selection, newest first.
type Reader struct {
	timeline  *Timeline
	viewer    *access.Viewer
	selection Selection

	// unopened are in the order in which they become worth opening.
	unopened []stream
	opened   [][]*window
	at       Place
	refused  int
	// found have been through the door, and not yet handed out.
	found []*access.Tweet
}

// Read starts a reader below a place.
func (t *Timeline) Read(viewer *access.Viewer, selection Selection, below Place) *Reader {
	r := &Reader{timeline: t, viewer: viewer, selection: selection, at: below}
	if parent := selection.filter.ParentID; parent != nil {
		r.unopened = append(r.unopened, stream{open: func(ctx context.Context) ([]*window, error) {
			// The parent need not be visible: a reply that is shows its parent's id anyway.
			seq, err := t.door.Seqs.LatestOne(ctx, *parent)
			return newWindows(parentKind.of(seq)), err
		}})
	}
	for _, l := range selection.filter.lists() {
		r.unopened = append(r.unopened, streamOf(0, l))
	}
	if selection.Authors != nil {
		// Someone who follows thousands finds a page among the newest tweets sooner than by merging all their lists.
		r.unopened = append(r.unopened, stream{worthAfter: len(selection.Authors)/listsPerCheck - patience,
			open: func(context.Context) ([]*window, error) {
				lists := make([]list, len(selection.Authors))
				for i, id := range selection.Authors {
					lists[i] = authorKind.of(id)
				}
				return newWindows(lists...), nil
			}})
	}
	if selection.Roots {
		r.unopened = append(r.unopened, streamOf(patience, rootList))
	}
	r.unopened = append(r.unopened, stream{worthAfter: patience, open: func(ctx context.Context) ([]*window, error) {
		return t.audienceOf(ctx, viewer)
	}})
	slices.SortStableFunc(r.unopened, func(a, b stream) int { return a.worthAfter - b.worthAfter })
	return r
}

// Next gives the next count tweets, or all that are left.
func (r *Reader) Next(ctx context.Context, count int) ([]*access.Tweet, error) {
	for len(r.found) < count && r.at != Oldest {
		// Asking for as many again as were refused gets through a run of outdated entries in few rounds.
		if err := r.advance(ctx, min(count-len(r.found)+r.refused, segmentLength)); err != nil {
			return nil, err
		}
		if most := r.selection.GiveUpAfter; most > 0 && r.refused >= most {
			r.at = Oldest
		}
	}
	count = min(count, len(r.found))
	next := r.found[:count:count]
	r.found = r.found[count:]
	return next, nil
}

// advance takes up to want candidates through the door.
func (r *Reader) advance(ctx context.Context, want int) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	for ; len(r.unopened) > 0 && (len(r.opened) == 0 || r.refused >= r.unopened[0].worthAfter); r.unopened = r.unopened[1:] {
		windows, err := r.unopened[0].open(ctx)
		if err != nil {
			return err
		}
		r.opened = append(r.opened, windows)
	}
	if err := r.timeline.fill(ctx, slices.Concat(r.opened...), r.at); err != nil {
		return err
	}
	unions := make([]*union, len(r.opened))
	for i, windows := range r.opened {
		unions[i] = newUnion(windows, r.at)
	}
	var candidates []Place
	candidates, r.at = intersect(unions, r.at, want)
	seqs := seqsAt(candidates)
	if r.selection.Sift != nil {
		if seqs, err = r.selection.Sift(ctx, seqs); err != nil {
			return err
		}
		r.refused += len(candidates) - len(seqs)
	}
	tweets, err := r.timeline.door.BySeq(ctx, r.viewer, seqs)
	r.found = slices.Grow(r.found, len(tweets))
	for _, tweet := range tweets {
		if tweet != nil && r.selection.matches(tweet) {
			r.found = append(r.found, tweet)
		} else {
			r.refused++
		}
	}
	return err
}
