package timeline

import (
	"context"
	"sort"
)

// window is the part of one list that a scan has in hand.
type window struct {
	list list
	// entries are all that the list holds from the scan's place down to floor, newest first.
	entries []Place
	// floor is Oldest if the list has no more. The zero window has nothing in hand.
	floor Place
}

func newWindows(lists ...list) []*window {
	storage := make([]window, len(lists))
	windows := make([]*window, len(lists))
	for i, l := range lists {
		storage[i] = window{list: l, floor: top}
		windows[i] = &storage[i]
	}
	return windows
}

// covers reports whether the window can tell what comes next below a place.
func (w *window) covers(at Place) bool { return w.floor.Below(at) }

// hold puts the entries of a segment in hand.
func (w *window) hold(entries []Place) {
	if w.entries, w.floor = entries, entries[len(entries)-1]; w.floor == Oldest {
		w.entries = entries[:len(entries)-1]
	}
}

// skipTo drops the entries that are not below a place.
func (w *window) skipTo(at Place) {
	w.entries = w.entries[sort.Search(len(w.entries), func(i int) bool { return w.entries[i].Below(at) }):]
}

// fill makes every window cover a place. It tries the segments that most readers share first: the list's head, then
// the time chunk, and only in a very busy hour one that starts at the place itself.
func (t *Timeline) fill(ctx context.Context, windows []*window, at Place) error {
	chunk := Place{Time: at.Time - ((at.Time%chunkSeconds)+chunkSeconds)%chunkSeconds + chunkSeconds}
	clock := t.log.Now().Clock
	for _, start := range []Place{top, chunk, at} {
		var lacking []*window
		var segments []segment
		for _, w := range windows {
			if !w.covers(at) {
				lacking = append(lacking, w)
				segments = append(segments, segment{list: w.list, below: start, past: start.Time < clock})
			}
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
