package timeline

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
)

// audiencePatience is how many of a filter's tweets the door may refuse before the viewer's own lists are brought in.
// Most filters, and nearly all replies, never need them.
const audiencePatience = 16

// Reader goes down the tweets that a viewer may see and that match a filter.
type Reader struct {
	timeline *Timeline
	viewer   *access.Viewer
	filter   Filter

	// streams are sets of lists. A tweet of the answer is in at least one list of every set.
	streams     [][]*window
	hasAudience bool
	at          place
	refused     int
	// found have been through the door, and not yet handed out.
	found []*access.Tweet
}

func (t *Timeline) read(ctx context.Context, viewer *access.Viewer, filter Filter, below place) (*Reader, error) {
	r := &Reader{timeline: t, viewer: viewer, filter: filter, at: below}
	var parentSeq int64
	if filter.ParentID != nil {
		// The parent need not be visible: a reply that is shows its parent's id anyway.
		seqs, err := t.door.Seqs.Latest(ctx, *filter.ParentID)
		if err != nil {
			return nil, err
		}
		parentSeq = seqs[0]
	}
	for _, l := range filter.lists(parentSeq) {
		r.streams = append(r.streams, newWindows(l))
	}
	return r, nil
}

// Next gives the next count tweets, or all that are left.
func (r *Reader) Next(ctx context.Context, count int) ([]*access.Tweet, error) {
	for len(r.found) < count && r.at != bottom {
		// Asking for as many again as were refused gets through a run of outdated entries in few rounds.
		if err := r.advance(ctx, min(count-len(r.found)+r.refused, segmentLength)); err != nil {
			return nil, err
		}
	}
	count = min(count, len(r.found))
	next := r.found[:count:count]
	r.found = r.found[count:]
	return next, nil
}

// advance takes up to want candidates through the door.
func (r *Reader) advance(ctx context.Context, want int) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if !r.hasAudience && (len(r.streams) == 0 || r.refused >= audiencePatience) {
		audience, err := r.timeline.audienceOf(ctx, r.viewer)
		if err != nil {
			return err
		}
		r.streams, r.hasAudience = append(r.streams, audience), true
	}
	if err := r.timeline.fill(ctx, slices.Concat(r.streams...), r.at); err != nil {
		return err
	}
	unions := make([]*union, len(r.streams))
	for i, stream := range r.streams {
		unions[i] = newUnion(stream, r.at)
	}
	var candidates []place
	candidates, r.at = intersect(unions, r.at, want)
	tweets, err := r.timeline.door.BySeq(ctx, r.viewer, seqsAt(candidates))
	r.found = slices.Grow(r.found, len(tweets))
	for _, tweet := range tweets {
		if tweet != nil && r.filter.matches(tweet) {
			r.found = append(r.found, tweet)
		} else {
			r.refused++
		}
	}
	return err
}

// audienceOf gives the lists that between them hold all that the viewer may see.
func (t *Timeline) audienceOf(ctx context.Context, viewer *access.Viewer) ([]*window, error) {
	groups, err := access.Consult(ctx, t.door, viewer, func(j access.Judge) ([]int64, error) { return j.Groups(ctx) })
	if err != nil {
		return nil, err
	}
	lists := append(make([]list, 0, 3+len(groups)), publicList)
	if viewer.ID != 0 {
		lists = append(lists, authorKind.of(viewer.ID), userKind.of(viewer.ID))
	}
	for _, id := range groups {
		lists = append(lists, groupKind.of(id))
	}
	windows := newWindows(lists...)

	// Each link at the top of a list brings in one more.
	var linked []list
	for at := top; ; {
		if err := t.fill(ctx, windows, at); err != nil {
			return nil, err
		}
		links := newUnion(windows, at)
		entry, known := links.next(at)
		for ; known && entry.Time == linkTime; entry, known = links.next(at) {
			linked, at = append(linked, sourceKind.of(entry.Seq)), entry
		}
		if known || links.floor.Time != linkTime {
			return append(windows, newWindows(linked...)...), nil
		}
	}
}
