package vector

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// These are Qdrant's limits. Exact search has them too, so that what works on one back end works on the other.
const (
	maxDimension   = 65536
	maxPointFloats = 1<<20 - 1
)

// MaxVectors is how many vectors of this dimension a point can hold: 2,730 of 384, or 255 of 4,096. Put refuses more,
// since only the caller knows which to leave out and what that means for the payload.
func MaxVectors(dimension int) int { return maxPointFloats / max(dimension, 1) }

// checkPut returns the dimension of the points' vectors, or zero if they have none.
func checkPut(from, to int64, points []Point) (dimension int, err error) {
	if from < 0 || to < from {
		return 0, fmt.Errorf("a vector index cannot go from revision %d to %d", from, to)
	}
	for _, point := range points {
		if point.ID < 1 {
			return 0, fmt.Errorf("point %d: ids are from 1", point.ID)
		}
		if len(point.Vectors) == 0 {
			continue
		}
		if dimension == 0 {
			dimension = len(point.Vectors[0])
		}
		if err := checkVectors(point.Vectors, dimension); err != nil {
			return 0, fmt.Errorf("point %d: %w", point.ID, err)
		}
	}
	return dimension, nil
}

func checkQueries(queries [][]float32) error {
	if len(queries) == 0 {
		return errors.New("a search needs a query vector")
	}
	if err := checkVectors(queries, len(queries[0])); err != nil {
		return fmt.Errorf("query: %w", err)
	}
	return nil
}

func checkVectors(vectors [][]float32, dimension int) error {
	if dimension < 1 || dimension > maxDimension {
		return fmt.Errorf("the dimension %d is not from 1 to %d", dimension, maxDimension)
	}
	if most := MaxVectors(dimension); len(vectors) > most {
		return fmt.Errorf("%d vectors are too many: at most %d of dimension %d fit", len(vectors), most, dimension)
	}
	for _, vector := range vectors {
		if len(vector) != dimension {
			return wrongDimension(len(vector), dimension)
		}
		if slices.ContainsFunc(vector, notFinite) {
			return errors.New("a vector holds a number that is not finite")
		}
	}
	return nil
}

func notFinite(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) }

func wrongDimension(got, want int) error {
	return fmt.Errorf("a vector has dimension %d where %d is expected", got, want)
}
