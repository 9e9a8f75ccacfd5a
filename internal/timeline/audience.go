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

	windows, err = t.withLinked(ctx, windows)
	return windows, rest, err
}

// withLinked adds the list that each link at the top of a list stands for.
func (t *Timeline) withLinked(ctx context.Context, windows []*window) ([]*window, error) {
	var threads, kept []list
	for at, more := top, true; more; {
		if err := t.fill(ctx, windows, at); err != nil {
			return nil, err
		}
		links := newUnion(windows, at)
		entry, known := links.next(at)
		for ; known && entry.Time == linkTime; entry, known = links.next(at) {
			if at = entry; entry.Seq > keptLinks {
				kept = append(kept, keptKind.of(entry.Seq-keptLinks))
			} else {
				threads = append(threads, sourceKind.of(entry.Seq))
			}
		}
		more = !known && links.floor.Time == linkTime
	}
	if windows = append(windows, newWindows(threads...)...); len(kept) == 0 {
		return windows, nil
	}
	ofKept, err := t.withLinked(ctx, newWindows(kept...)) // a kept reply can be a linked source too
	return append(windows, ofKept...), err
}
