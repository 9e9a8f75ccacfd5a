package timeline

import "container/heap"

// union reads several windows as one list.
type union struct {
	// byNewest is a heap of the windows that have entries left.
	byNewest []*window
	// extent is that of the window which ends soonest: down to there, all are complete.
	extent
}

func newUnion(windows []*window, at Place) *union {
	u := &union{byNewest: make([]*window, 0, len(windows)), extent: extent{floor: Oldest}}
	for _, w := range windows {
		if w.skipTo(at); len(w.entries) > 0 {
			u.byNewest = append(u.byNewest, w)
		}
		if u.floor.Below(w.floor) {
			u.extent = w.extent
		}
	}
	heap.Init(u)
	return u
}

// next gives the first entry below a place, or Oldest. known is false if that lies beyond what is in hand.
func (u *union) next(at Place) (entry Place, known bool) {
	for len(u.byNewest) > 0 {
		w := u.byNewest[0]
		if w.entries[0].Below(at) {
			return w.entries[0], !w.entries[0].Below(u.floor)
		}
		if w.skipTo(at); len(w.entries) == 0 {
			heap.Pop(u)
		} else {
			heap.Fix(u, 0)
		}
	}
	return Oldest, u.floor == Oldest
}

func (u *union) Len() int           { return len(u.byNewest) }
func (u *union) Less(i, j int) bool { return u.byNewest[j].entries[0].Below(u.byNewest[i].entries[0]) }
func (u *union) Swap(i, j int)      { u.byNewest[i], u.byNewest[j] = u.byNewest[j], u.byNewest[i] }
func (u *union) Push(any)           { panic("a union only shrinks") }

func (u *union) Pop() any {
	u.byNewest = u.byNewest[:len(u.byNewest)-1]
	return nil
}

const (
	// maxUnconfirmed is how many candidates the door checks for lists that have run out, before they are read further.
	maxUnconfirmed = 32
	// checksPerSegment is about how many checks at the door cost as much as reading a segment.
	checksPerSegment = 16
)

// intersect proposes up to want entries below a place that may be in every union, and says how far down it has looked.
//
// The union that is sparsest at each point leads, and the others are skipped forward to meet it. One that has run
// out of what is in hand abstains rather than being refilled at every step: with a rare hashtag, each step would be
// a query on the public list, and the door can answer for many candidates at once. But where candidates come so close
// together that its next segment would settle many, the round ends for it to be read.
func intersect(unions []*union, at Place, want int) (candidates []Place, reached Place) {
	for unconfirmed, previous := 0, at; len(candidates) < want && unconfirmed < maxUnconfirmed; {
		lowest, answers, agreeing, reach := top, 0, 0, int64(0)
		for _, u := range unions {
			entry, known := u.next(at)
			if !known {
				reach = max(reach, u.reach)
				continue
			}
			answers++
			if entry.Below(lowest) {
				lowest, agreeing = entry, 1
			} else if entry == lowest {
				agreeing++
			}
		}
		switch {
		case answers == 0:
			return candidates, at
		case lowest == Oldest:
			return candidates, Oldest
		case agreeing < answers:
			at = Place{Time: lowest.Time, Seq: lowest.Seq + 1}
		case unconfirmed > 0 && previous.Time-lowest.Time < reach/checksPerSegment:
			return candidates, at
		default:
			candidates, at, previous = append(candidates, lowest), lowest, lowest
			if answers < len(unions) {
				unconfirmed++
			}
		}
	}
	return candidates, at
}
