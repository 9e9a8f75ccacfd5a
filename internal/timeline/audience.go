package timeline

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
)

// audienceOf gives the lists that between them hold all that the viewer may see.
func (t *Timeline) audienceOf(ctx context.Context, viewer *access.Viewer) (_ []*window, rest dormant, _ error) {
	groups, err := access.Consult(ctx, t.door, viewer, func(j access.Judge) ([]int64, error) { return j.Groups(ctx) })
	if err != nil {
		return nil, nil, err
	}
	if viewer.ID != 0 {
		own := groupKind.appendOf([]list{authorKind.of(viewer.ID), userKind.of(viewer.ID)}, groups)
		if rest, err = t.asleep(ctx, own); err != nil {
			return nil, nil, err
		}
	}
	windows := append(newWindows(publicList), rest.wake(Newest, Newest, 0)...)

	// Each link at the top of a list brings in one more.
	var linked []list
	for at := top; ; {
		if err := t.fill(ctx, windows, at); err != nil {
			return nil, nil, err
		}
		links := newUnion(windows, at)
		entry, known := links.next(at)
		for ; known && entry.Time == linkTime; entry, known = links.next(at) {
			linked, at = append(linked, sourceKind.of(entry.Seq)), entry
		}
		if known || links.floor.Time != linkTime {
			return append(windows, newWindows(linked...)...), rest, nil
		}
	}
}
