package timeline

import (
	"context"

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
	segments *cache.Table[segment, []Place]
	heads    heads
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
	switch {
	case page < 0:
		return nil, fault.BadInput("page", "page counts from 0")
	case page >= MaxPageDepth || page*wanted.Limit >= MaxPageDepth:
		return nil, fault.BadInput("page", "page reaches %d tweets deep; go further with after", MaxPageDepth)
	case page > 0 && wanted.After != nil:
		return nil, fault.BadInput("page", "give page or after, not both")
	}
	selection := Selection{filter: filter}
	if selection.Muted, err = filter.Muted(ctx, t.door, viewer); err != nil {
		return nil, err
	}
	return t.Select(ctx, viewer, selection, wanted, page*wanted.Limit)
}

// Select gives a page of a selection, having passed over some tweets.
func (t *Timeline) Select(
	ctx context.Context, viewer *access.Viewer, selection Selection, wanted paging.List, skip int,
) (*paging.Page[*access.Tweet], error) {
	start := Newest
	if wanted.After != nil {
		start = Place{Time: wanted.After[0], Seq: wanted.After[1]}
	}
	reader := t.Read(viewer, selection, start)
	for ; skip > 0; skip -= segmentLength {
		if _, err := reader.Next(ctx, min(skip, segmentLength)); err != nil {
			return nil, err
		}
	}
	tweets, err := reader.Next(ctx, wanted.Limit+1)
	if err != nil {
		return nil, err
	}
	return access.CutPage(wanted, tweets, func(last *access.Tweet) []int64 { return []int64{last.CreateTime, last.Seq} }), nil
}
