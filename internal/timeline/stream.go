package timeline

import "context"

// stream is a set of lists, at least one of which holds each tweet of the answer.
type stream struct {
	open func(context.Context, *stream) error
	// worthIt, unless it is nil, says when to open it.
	worthIt func(*Reader) bool

	windows []*window
	dormant dormant
}

func streamOf(worthIt func(*Reader) bool, lists ...list) stream {
	return stream{worthIt: worthIt, open: func(_ context.Context, s *stream) error {
		s.windows = newWindows(lists...)
		return nil
	}}
}

// horizon is a place above which the open lists alone have so many entries, or Oldest.
func (s *stream) horizon(at Place, count int) Place {
	horizon := Oldest
	for _, w := range s.windows {
		if w.skipTo(at); len(w.entries) >= count && horizon.Below(w.entries[count-1]) {
			horizon = w.entries[count-1]
		}
	}
	return horizon
}

// union reads the stream below a place, which its windows cover.
func (s *stream) union(at Place) *union {
	u := newUnion(s.windows, at)
	if floor := s.dormant.floor(); u.floor.Below(floor) {
		u.floor = floor
	}
	return u
}
