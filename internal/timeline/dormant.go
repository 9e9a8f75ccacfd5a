package timeline

import (
	"container/heap"
	"context"
	"sync/atomic"
)

// headSlots is how many lists' newest places a node remembers. Lists that share a slot only cost each other a look-up.
const headSlots = 1 << 17

// head is the newest place in a list and how far its first segment goes, as of a position in the log.
type head struct {
	unopened
	extent
	generation, position int64
}

// heads is far quicker to read than the segments that it is derived from.
type heads [headSlots]atomic.Pointer[head]

// slot gives authors, users and groups a third each to start in, since their ids all count from one.
func (h *heads) slot(l list) *atomic.Pointer[head] {
	return &h[(l.id()+int64(l.kind())*(headSlots/3))%headSlots]
}

// asleep gives some lists unopened, less those that are empty.
func (t *Timeline) asleep(ctx context.Context, all []list) (dormant, error) {
	now := t.log.Now()
	lists := make(dormant, 0, len(all))
	add := func(h *head) {
		if h.newest != Oldest {
			lists = append(lists, h.unopened)
		}
	}
	var missed []segment
	for _, l := range all {
		wanted := segment{list: l, below: top}
		if h := t.heads.slot(wanted.list).Load(); h != nil && h.list == wanted.list &&
			h.generation == now.History.Generation && now.History.LastChange(wanted.topic()) <= h.position {
			add(h)
		} else {
			missed = append(missed, wanted)
		}
	}
	loaded, err := t.segments.Latest(ctx, missed...)
	for i, entries := range loaded {
		h := &head{unopened{missed[i].list, entries[0]}, missed[i].list.extentOf(entries), now.History.Generation, now.Position}
		t.heads.slot(h.list).Store(h)
		add(h)
	}
	heap.Init(&lists)
	return lists, err
}

// dormant is lists that are each left unopened until a reader nears its newest entry. A page thus
// opens about as many lists as it has tweets, however many the reader has. It is a heap, newest first.
type dormant []unopened

type unopened struct {
	list   list
	newest Place
}

// floor is above every entry of the lists that are still unopened.
func (d dormant) floor() Place {
	if len(d) == 0 {
		return Oldest
	}
	return Place{Time: d[0].newest.Time, Seq: d[0].newest.Seq + 1}
}

// wake opens the lists that reach a place, and up to count more whose newest entries are above a horizon.
func (d *dormant) wake(at, horizon Place, count int) []*window {
	var woken []list
	for ; len(*d) > 0; heap.Pop(d) {
		next := (*d)[0]
		if next.newest.Below(at) {
			if count--; count < 0 || next.newest.Below(horizon) {
				break
			}
		}
		woken = append(woken, next.list)
	}
	return newWindows(woken...)
}

func (d dormant) Len() int           { return len(d) }
func (d dormant) Less(i, j int) bool { return d[j].newest.Below(d[i].newest) }
func (d dormant) Swap(i, j int)      { d[i], d[j] = d[j], d[i] }
func (d *dormant) Push(any)          { panic("dormant lists only get fewer") }

func (d *dormant) Pop() any {
	*d = (*d)[:len(*d)-1]
	return nil
}
