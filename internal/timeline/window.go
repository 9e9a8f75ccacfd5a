package timeline

import (
	"context"
	"math/bits"
)

// window is the part of one list that a scan has in hand.
type window struct {
	list list
	// entries are all that the list holds from the scan's place down to floor, newest first.
	entries []Place
	extent
}

func newWindows(lists ...list) []*window {
	storage := make([]window, len(lists))
	windows := make([]*window, len(lists))
	for i, l := range lists {
		storage[i] = window{list: l, extent: extent{floor: top}}
		windows[i] = &storage[i]
	}
	return windows
}

// covers reports whether the window can tell what comes next below a place.
func (w *window) covers(at Place) bool { return w.floor.Below(at) }

// hold puts the entries of a segment in hand.
func (w *window) hold(entries []Place) {
	if w.entries, w.extent = entries, w.list.extentOf(entries); w.floor == Oldest {
		w.entries = entries[:len(entries)-1]
	}
}

// skipTo drops the entries that are not below a place. Most skips are short, so it gallops.
func (w *window) skipTo(at Place) {
	for stride := 1; len(w.entries) > 0 && !w.entries[0].Below(at); {
		if stride < len(w.entries) && !w.entries[stride].Below(at) {
			w.entries, stride = w.entries[stride:], 2*stride
		} else {
			w.entries, stride = w.entries[1:], max(stride/4, 1)
		}
	}
}

// roundUp gives a start that readers at nearby places share, and whose segment is likely to go well past this one.
func (w *window) roundUp(at Place) Place {
	step := int64(1) << bits.Len64(uint64(w.reach/4))
	return Place{Time: at.Time&-step + step}
}

// starts are where to look for a segment that covers a place, the most shared first: the list's head, a round time that
// suits the list's pace at its head, one that suits its pace there, and the place itself.
var starts = []func(*window, Place) Place{
	func(*window, Place) Place { return top },
	(*window).roundUp,
	(*window).roundUp,
	func(_ *window, at Place) Place { return at },
}

// fill makes every window cover a place.
func (t *Timeline) fill(ctx context.Context, windows []*window, at Place) error {
	clock := t.log.Now().Clock
	for _, startFor := range starts {
		var lacking []*window
		var segments []segment
		for _, w := range windows {
			if w.covers(at) {
				continue
			}
			start := startFor(w, at)
			// A deep page need not keep every head in the cache. This is only a hint, so it may be outdated.
			if h := t.heads.slot(w.list).Load(); start == top && h != nil && h.list == w.list && !h.floor.Below(at) {
				w.reach = h.reach
				start = w.roundUp(at)
			}
			lacking, segments = append(lacking, w), append(segments, segment{list: w.list, below: start, past: start.Time < clock})
		}
		if len(lacking) == 0 {
			break
		}
		loaded, err := t.segments.Latest(ctx, segments...)
		if err != nil {
			return err
		}
		for i, w := range lacking {
			w.hold(loaded[i])
		}
		windows = lacking
	}
	return nil
}
