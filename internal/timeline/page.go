package timeline

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// MaxPageDepth is how many tweets deep a page number reaches. A cursor has no such limit.
const MaxPageDepth = 10_000

// Timeline reads the lists and keeps them.
type Timeline struct {
	log      *changelog.Log
	door     *access.Door
	cursors  *paging.Cursors
	segments *cache.Table[segment, []place]
}

// New adds the timeline's table to the cache.
func New(log *changelog.Log, c *cache.Cache, door *access.Door, cursors *paging.Cursors) *Timeline {
	return &Timeline{log: log, door: door, cursors: cursors, segments: newSegments(c)}
}

// Page gives the viewer's tweets after a cursor, or after so many full pages.
func (t *Timeline) Page(
	ctx context.Context, viewer *access.Viewer, filter Filter, request paging.Request, page int,
) (*paging.Page[*access.Tweet], error) {
	filter = filter.normalised()
	wanted, err := t.cursors.List(filter.scope(), request)
	if err != nil {
		return nil, err
	}
	start, skip := newest, page*wanted.Limit
	switch {
	case page < 0:
		return nil, fault.BadInput("page", "page counts from 0")
	case page >= MaxPageDepth || skip >= MaxPageDepth:
		return nil, fault.BadInput("page", "page reaches %d tweets deep; go further with after", MaxPageDepth)
	case page > 0 && wanted.After != nil:
		return nil, fault.BadInput("page", "give page or after, not both")
	case wanted.After != nil:
		start = place{Time: wanted.After[0], Seq: wanted.After[1]}
	}

	streams, err := t.streams(ctx, viewer, filter)
	if err != nil {
		return nil, err
	}
	tweets, err := t.scan(ctx, viewer, filter, streams, start, skip, wanted.Limit+1)
	if err != nil {
		return nil, err
	}
	result := paging.Cut(wanted, tweets, func(last *access.Tweet) []int64 { return []int64{last.CreateTime, last.Seq} })
	access.Together(result.Nodes)
	return result, nil
}

// streams are sets of lists. A tweet of the answer is in at least one list of every set.
func (t *Timeline) streams(ctx context.Context, viewer *access.Viewer, filter Filter) ([][]*window, error) {
	audience, err := t.audienceOf(ctx, viewer)
	if err != nil {
		return nil, err
	}
	var parentSeq int64
	if filter.ParentID != nil {
		// The parent need not be visible: a reply that is shows its parent's id anyway.
		seqs, err := t.door.Seqs.Latest(ctx, *filter.ParentID)
		if err != nil {
			return nil, err
		}
		parentSeq = seqs[0]
	}
	streams := [][]*window{audience}
	for _, l := range filter.lists(parentSeq) {
		streams = append(streams, newWindows(l))
	}
	return streams, nil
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

// scan passes over skip tweets below a place and gives the next count, or all that there are.
func (t *Timeline) scan(
	ctx context.Context, viewer *access.Viewer, filter Filter, streams [][]*window, at place, skip, count int,
) ([]*access.Tweet, error) {
	found := make([]*access.Tweet, 0, count)
	windows := slices.Concat(streams...)
	unions := make([]*union, len(streams))
	for refused := 0; len(found) < count && at != bottom; {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := t.fill(ctx, windows, at); err != nil {
			return nil, err
		}
		for i, stream := range streams {
			unions[i] = newUnion(stream, at)
		}
		// Asking for as many again as were refused gets through a run of outdated entries in few rounds.
		var candidates []place
		candidates, at = intersect(unions, at, min(skip+count-len(found)+refused, segmentLength))
		tweets, err := t.door.BySeq(ctx, viewer, seqsAt(candidates))
		if err != nil {
			return nil, err
		}
		for _, tweet := range tweets {
			switch {
			case tweet == nil || !filter.matches(tweet):
				refused++
			case skip > 0:
				skip--
			case len(found) < count:
				found = append(found, tweet)
			}
		}
	}
	return found, nil
}
