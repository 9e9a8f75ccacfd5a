package vector

import (
	"context"
	"slices"
	"sync"
)

// pointsPerLook is how many points a search scores between looks at whether it is still wanted.
const pointsPerLook = 1024

// exactIndex scores every point in memory.
type exactIndex struct {
	mu        sync.RWMutex
	revision  int64
	dimension int
	// A point's vectors and payload are replaced and never changed, so results share them.
	points []Point
	places map[int64]int
}

func (x *exactIndex) Revision(context.Context) (int64, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.revision, nil
}

func (x *exactIndex) Put(_ context.Context, from, to int64, points []Point) error {
	dimension, err := checkPut(from, to, points)
	if err != nil {
		return err
	}
	copies := make([]Point, len(points))
	for i, point := range points {
		copies[i] = compact(point)
	}

	x.mu.Lock()
	defer x.mu.Unlock()
	switch {
	case x.revision != from:
		return ErrMoved
	case x.dimension == 0:
		x.dimension, x.places = dimension, map[int64]int{}
	case dimension != 0 && dimension != x.dimension:
		return wrongDimension(dimension, x.dimension)
	}
	for _, point := range copies {
		x.remove(point.ID)
		if len(point.Vectors) > 0 {
			x.places[point.ID] = len(x.points)
			x.points = append(x.points, point)
		}
	}
	x.revision = to
	return nil
}

// compact copies a point with its vectors side by side, since a search is bound by the speed of memory.
func compact(point Point) Point {
	copied := Point{ID: point.ID, Payload: append([]byte(nil), point.Payload...)}
	if len(point.Vectors) > 0 {
		copied.Vectors = make([][]float32, 0, len(point.Vectors))
		copied.Vectors = slices.AppendSeq(copied.Vectors, slices.Chunk(slices.Concat(point.Vectors...), len(point.Vectors[0])))
	}
	return copied
}

func (x *exactIndex) remove(id int64) {
	place, found := x.places[id]
	if !found {
		return
	}
	last := len(x.points) - 1
	x.points[place] = x.points[last]
	x.places[x.points[place].ID] = place
	x.points = slices.Delete(x.points, last, last+1)
	delete(x.places, id)
}

func (x *exactIndex) Nearest(ctx context.Context, queries [][]float32, limit int) ([]Point, error) {
	if err := checkQueries(queries); err != nil || limit < 1 {
		return nil, err
	}
	x.mu.RLock()
	defer x.mu.RUnlock()
	if x.dimension != 0 && len(queries[0]) != x.dimension {
		return nil, wrongDimension(len(queries[0]), x.dimension)
	}
	nearest := ranking{limit: limit}
	for i := range x.points {
		if i%pointsPerLook == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		nearest.offer(&x.points[i], maxSim(queries, x.points[i].Vectors))
	}
	return nearest.points(), nil
}

func maxSim(queries, vectors [][]float32) (sum float32) {
	for _, query := range queries {
		best := Dot(query, vectors[0])
		for _, vector := range vectors[1:] {
			best = max(best, Dot(query, vector))
		}
		sum += best
	}
	return sum
}

func (x *exactIndex) Reset(context.Context) error {
	x.forget()
	return nil
}

func (x *exactIndex) forget() {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.revision, x.dimension, x.points, x.places = 0, 0, nil, nil
}
