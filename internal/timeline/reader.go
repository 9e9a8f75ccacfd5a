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
	// authorsPerCheck is about how many authors' newest places can be read for the cost of one check at the door.
	authorsPerCheck = 32
)

// Selection is which tweets a Reader gives, of those that its viewer may see.
type Selection struct {
	// filter is normalised.
	filter Filter
	terms  Terms
	// Roots leaves out replies.
	Roots bool
	// Authors, unless it is nil, is the sorted set of those whose tweets are wanted. It needs Roots.
	Authors []int64
	// Muted is the sorted set of those whose tweets are not wanted.
	Muted []int64
	// GiveUpAfter, unless it is zero, ends the reader once so many candidates have been refused.
	GiveUpAfter int
	// Sift, if set, drops candidates before they are loaded.
	Sift func(ctx context.Context, seqs []int64) ([]int64, error)
}

func (s Selection) matches(tweet *access.Tweet) bool {
	return s.filter.matches(tweet) && (!s.Roots || tweet.ParentSeq == 0) && !access.Has(s.Muted, tweet.AuthorID) &&
		(s.Authors == nil || access.Has(s.Authors, tweet.AuthorID)) && (s.terms.Match == nil || s.terms.Match(tweet))
}

// stream is a set of lists, at least one of which holds each tweet of the answer.
type stream struct {
	open func(context.Context, *stream) error
	// worthAfter is how many refusals make it worth opening.
	worthAfter int

	windows []*window
	dormant dormant
}

func streamOf(worthAfter int, lists ...list) stream {
	return stream{worthAfter: worthAfter, open: func(_ context.Context, s *stream) error {
		s.windows = newWindows(lists...)
		return nil
	}}
}

// union reads the stream below a place, which its windows cover.
func (s *stream) union(at Place) *union {
	u := newUnion(s.windows, at)
	if floor := s.dormant.floor(); u.floor.Below(floor) {
		u.floor = floor
	}
	return u
}

// Reader goes down a selection, newest first.
type Reader struct {
	timeline  *Timeline
	viewer    *access.Viewer
	selection Selection

	// streams are in the order in which they become worth opening, and the first few are opened.
	streams      []stream
	termWindows  []*window
	opened       int
	ledByAuthors bool
	at           Place
	refused      int
	// found have been through the door, and not yet handed out.
	found []*access.Tweet
}

// Read starts a reader below a place.
func (t *Timeline) Read(viewer *access.Viewer, selection Selection, below Place) *Reader {
	r := &Reader{timeline: t, viewer: viewer, selection: selection, at: below}
	r.streams, r.termWindows = selection.terms.streams()
	if parent := selection.filter.ParentID; parent != nil {
		r.streams = append(r.streams, stream{open: func(ctx context.Context, s *stream) error {
			// The parent need not be visible: a reply that is shows its parent's id anyway.
			seq, err := t.door.Seqs.LatestOne(ctx, *parent)
			s.windows = newWindows(parentKind.of(seq))
			return err
		}})
	}
	for _, l := range selection.filter.lists() {
		r.streams = append(r.streams, streamOf(0, l))
	}
	if selection.Roots {
		r.streams = append(r.streams, streamOf(patience, rootList))
	}
	r.streams = append(r.streams, stream{worthAfter: patience, open: func(ctx context.Context, s *stream) (err error) {
		s.windows, s.dormant, err = t.audienceOf(ctx, viewer)
		return err
	}})
	return r
}

// leadWithAuthors starts afresh with the authors' own lists, unless it is too soon: someone who follows thousands of
// active people finds a page sooner among the newest tweets of all.
func (r *Reader) leadWithAuthors() {
	authors := r.selection.Authors
	if authors == nil || r.ledByAuthors || r.refused < len(authors)/authorsPerCheck-patience {
		return
	}
	r.streams = slices.Insert(r.streams, 0, stream{open: func(ctx context.Context, s *stream) (err error) {
		s.dormant, err = r.timeline.listsOf(ctx, authorKind, authors)
		return err
	}})
	r.ledByAuthors, r.opened, r.refused = true, 0, 0
}

// Next gives the next count tweets, or all that are left.
func (r *Reader) Next(ctx context.Context, count int) ([]*access.Tweet, error) {
	for len(r.found) < count && r.at != Oldest {
		r.leadWithAuthors()
		// Asking for as many again as were refused gets through a run of outdated entries in few rounds.
		if err := r.advance(ctx, min(count-len(r.found)+r.refused, segmentLength)); err != nil {
			return nil, err
		}
		if most := r.selection.GiveUpAfter; most > 0 && r.refused >= most && (r.selection.Authors == nil || r.ledByAuthors) {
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
	for ; r.opened < len(r.streams) && (r.opened == 0 || r.refused >= r.streams[r.opened].worthAfter); r.opened++ {
		if err := r.streams[r.opened].open(ctx, &r.streams[r.opened]); err != nil {
			return err
		}
	}
	var windows []*window
	for i := range r.opened {
		s := &r.streams[i]
		s.windows = append(s.windows, s.dormant.wake(r.at, want)...)
		windows = append(windows, s.windows...)
	}
	if err := r.selection.terms.fill(ctx, r.termWindows, r.at); err != nil {
		return err
	}
	if err := r.timeline.fill(ctx, windows, r.at); err != nil {
		return err
	}
	unions := make([]*union, r.opened)
	for i := range unions {
		unions[i] = r.streams[i].union(r.at)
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
