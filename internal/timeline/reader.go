package timeline

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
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
	return s.filter.matches(tweet) && (!s.Roots || tweet.ParentSeq == 0) && !idset.Has(s.Muted, tweet.AuthorID) &&
		(s.Authors == nil || idset.Has(s.Authors, tweet.AuthorID)) && (s.terms.Match == nil || s.terms.Match(tweet))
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
	// checked counts the candidates that went to the door, hidden those that it stopped, and refused all that were not given.
	checked, hidden, refused int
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
		r.streams = append(r.streams, streamOf(nil, l))
	}
	if selection.Roots {
		r.streams = append(r.streams, streamOf((*Reader).refusesMany, rootList))
	}
	openAudience := func(ctx context.Context, s *stream) (err error) {
		s.windows, s.dormant, err = t.audienceOf(ctx, viewer)
		return err
	}
	r.streams = append(r.streams, stream{worthIt: (*Reader).meetsMostlyHidden, open: openAudience})
	return r
}

func (r *Reader) refusesMany() bool { return r.refused >= patience }

// meetsMostlyHidden is false while the viewer's own lists could not even halve the work.
func (r *Reader) meetsMostlyHidden() bool { return r.hidden >= patience && 2*r.hidden > r.checked }

// leadWithAuthors starts afresh with the authors' own lists, unless it is too soon: someone who follows thousands of
// active people finds a page sooner among the newest tweets of all.
func (r *Reader) leadWithAuthors() {
	authors := r.selection.Authors
	if authors == nil || r.ledByAuthors || r.refused < len(authors)/authorsPerCheck-patience {
		return
	}
	r.streams = slices.Insert(r.streams, 0, stream{open: func(ctx context.Context, s *stream) (err error) {
		s.dormant, err = r.timeline.asleep(ctx, authorKind.appendOf(nil, authors))
		return err
	}})
	r.ledByAuthors, r.opened, r.checked, r.hidden, r.refused = true, 0, 0, 0, 0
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
	for ; r.opened < len(r.streams); r.opened++ {
		s := &r.streams[r.opened]
		if r.opened > 0 && s.worthIt != nil && !s.worthIt(r) {
			break
		}
		if err := s.open(ctx, s); err != nil {
			return err
		}
	}
	var windows []*window
	for i := range r.opened {
		s := &r.streams[i]
		s.windows = append(s.windows, s.dormant.wake(r.at, s.horizon(r.at, want), want)...)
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
	admit := r.timeline.door.BySeq
	if r.selection.filter.ParentID != nil {
		admit = r.timeline.door.InThread
	}
	tweets, err := admit(ctx, r.viewer, seqs)
	r.found = slices.Grow(r.found, len(tweets))
	r.checked += len(tweets)
	for _, tweet := range tweets {
		if tweet == nil {
			r.hidden++
		}
		if tweet != nil && r.selection.matches(tweet) {
			r.found = append(r.found, tweet)
		} else {
			r.refused++
		}
	}
	return err
}
