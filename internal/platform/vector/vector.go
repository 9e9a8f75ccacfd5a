// Package vector finds the points that are nearest to a query, in process or in Qdrant.
package vector

import (
	"context"
	"errors"

	"github.com/viterin/vek/vek32"
)

// ErrMoved says that an index is not at the revision that the caller expected: it was changed by another, or wiped.
var ErrMoved = errors.New("the vector index is at another revision")

// Point is any number of vectors, all of one length, that are found together.
type Point struct {
	// ID is from 1.
	ID      int64
	Vectors [][]float32
	// Payload is kept for the caller.
	Payload []byte
}

// Index is a copy of points that are stored elsewhere, and may be lost at any time. It is safe for concurrent use.
type Index interface {
	// Revision is that of the last Put, or zero if there has been none since the index was made, reset or wiped.
	Revision(ctx context.Context) (int64, error)
	// Put replaces points, and removes those that have no vectors. It does nothing, and returns ErrMoved, unless the
	// index is at revision from; afterwards it is at revision to. Searches see the change once Put has returned.
	// Revisions never fall, short of a Reset. A Put that fails, or is overtaken on its way and so returns ErrMoved,
	// may leave some of its points, but never in place of those of a later revision.
	Put(ctx context.Context, from, to int64, points []Point) error
	// Nearest gives up to limit points, best first. A point scores the sum, over the queries, of the highest dot
	// product that any of its vectors has with that query. The caller must not change the points.
	Nearest(ctx context.Context, queries [][]float32, limit int) ([]Point, error)
	// Reset empties the index.
	Reset(ctx context.Context) error
}

// Dot is the dot product of two vectors, which must be of one length.
func Dot(a, b []float32) float32 {
	if len(a) == 0 && len(b) == 0 {
		return 0
	}
	return vek32.Dot(a, b)
}
