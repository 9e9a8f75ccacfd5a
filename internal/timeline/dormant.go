package timeline

import (
	"context"
	"slices"
	"sync/atomic"
)

// headSlots is how many lists' newest places a node remembers. Lists that share a slot only cost each other a look-up.
const headSlots = 1 << 17

// head is the newest place in a list, as of a position in the log.
type head struct {
	list                 list
	newest               Place
	generation, position int64
}

// heads is far quicker to read than the segments that it is derived from.
type heads [headSlots]atomic.Pointer[head]

// newestIn gives a place at or above the newest entry of each author's list.
func (t *Timeline) newestIn(ctx context.Context, authors []int64) ([]Place, error) {
	now := t.log.Now()
	newest := make([]Place, len(authors))
	var missed []int
	var segments []segment
	for i, id := range authors {
		wanted := segment{list: authorKind.of(id), below: top}
		if h := t.heads[id%headSlots].Load(); h != nil && h.list == wanted.list &&
			h.generation == now.History.Generation && now.History.LastChange(wanted.topic()) <= h.position {
			newest[i] = h.newest
		} else {
			missed, segments = append(missed, i), append(segments, wanted)
		}
	}
	loaded, err := t.segments.Latest(ctx, segments...)
	if err != nil {
		return nil, err
	}
	for n, i := range missed {
		if newest[i] = Oldest; len(loaded[n]) > 0 {
			newest[i] = loaded[n][0]
		}
		t.heads[authors[i]%headSlots].Store(&head{segments[n].list, newest[i], now.History.Generation, now.Position})
	}
	return newest, nil
}

// dormant is the lists of many authors, each left unopened until a reader nears its newest entry. A page thus opens
// about as many lists as it has tweets, however many people the reader follows.
type dormant struct {
	authors []int64
	// newest is Oldest for a list that is empty or has been opened.
	newest []Place
	// floor is above every entry of the lists that are still unopened.
	floor Place
}

// wake opens the lists that reach a place, and the next count below it.
func (d *dormant) wake(at Place, count int) []*window {
	next := make([]Place, 0, count+2)
	last := Oldest
	for _, newest := range d.newest {
		if last.Below(newest) && newest.Below(at) {
			n, _ := slices.BinarySearchFunc(next, newest, newestFirst)
			if next = slices.Insert(next, n, newest); len(next) > count {
				next, last = next[:count+1], next[count]
			}
		}
	}
	if d.floor = Oldest; last != Oldest {
		d.floor = Place{Time: last.Time, Seq: last.Seq + 1}
	}
	var woken []list
	for i, newest := range d.newest {
		if last.Below(newest) {
			woken, d.newest[i] = append(woken, authorKind.of(d.authors[i])), Oldest
		}
	}
	return newWindows(woken...)
}
