package vector

import (
	"cmp"
	"slices"
)

// ranking keeps the best of the points that it is offered, best first, and equals by id.
type ranking struct {
	limit int
	best  []scored
}

type scored struct {
	point *Point
	score float32
}

func compareScored(a, b scored) int {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score)
	}
	return cmp.Compare(a.point.ID, b.point.ID)
}

func (r *ranking) offer(point *Point, score float32) {
	offered := scored{point, score}
	if len(r.best) == r.limit {
		if compareScored(offered, r.best[r.limit-1]) > 0 {
			return
		}
		r.best = r.best[:r.limit-1]
	}
	place, _ := slices.BinarySearchFunc(r.best, offered, compareScored)
	r.best = slices.Insert(r.best, place, offered)
}

func (r *ranking) points() []Point {
	points := make([]Point, len(r.best))
	for i, entry := range r.best {
		points[i] = *entry.point
	}
	return points
}
