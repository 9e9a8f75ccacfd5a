package timeline

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
)

// fewGroups is the most groups whose lists are all opened at once.
const fewGroups = 32

// audienceOf gives the lists that between them hold all that the viewer may see.
func (t *Timeline) audienceOf(ctx context.Context, viewer *access.Viewer) (_ []*window, rest dormant, _ error) {
	groups, err := access.Consult(ctx, t.door, viewer, func(j access.Judge) ([]int64, error) { return j.Groups(ctx) })
	if err != nil {
		return nil, nil, err
	}
	if len(groups) > fewGroups {
		if rest, err = t.listsOf(ctx, groupKind, groups); err != nil {
			return nil, nil, err
		}
		groups = nil
	}
	lists := append(make([]list, 0, 3+len(groups)), publicList)
	if viewer.ID != 0 {
		lists = append(lists, authorKind.of(viewer.ID), userKind.of(viewer.ID))
	}
	for _, id := range groups {
		lists = append(lists, groupKind.of(id))
	}
	windows := append(newWindows(lists...), rest.wake(Newest, 1)...)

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
