package vector

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/qdrant/go-client/qdrant"
)

// qdrantIndex is one collection, which any number of nodes may fill at once.
type qdrantIndex struct {
	server     *qdrantServer
	collection string
	// emptyUntil is the revision while there have only been removals, since a collection cannot be made without a
	// dimension. Other nodes see zero, and soon find out the same.
	emptyUntil atomic.Int64
}

func (x *qdrantIndex) Revision(ctx context.Context) (int64, error) {
	marker, err := x.readMarker(ctx)
	return marker.revision, err
}

func (x *qdrantIndex) Put(ctx context.Context, from, to int64, points []Point) error {
	dimension, err := checkPut(from, to, points)
	if err != nil {
		return err
	}
	before, err := x.readMarker(ctx)
	if err == nil && before.epoch == "" && before.revision == from && dimension != 0 {
		before, err = x.begin(ctx, from, dimension)
	}
	switch {
	case err != nil:
		return err
	case before.revision != from:
		return ErrMoved
	case before.epoch == "":
		if dimension != 0 || !x.emptyUntil.CompareAndSwap(from, to) {
			return ErrMoved
		}
		return nil
	case dimension != 0 && dimension != before.dimension:
		return wrongDimension(dimension, before.dimension)
	}
	return x.advance(ctx, before, to, points)
}

// begin makes the collection, which is rightly empty at this revision.
func (x *qdrantIndex) begin(ctx context.Context, revision int64, dimension int) (marker, error) {
	if err := x.server.create(ctx, x.collection, dimension); err != nil {
		return marker{}, err
	}
	if err := x.update(ctx, insertMarker(revision, dimension)); err != nil {
		return marker{}, err
	}
	return x.readMarker(ctx)
}

// advance writes the revision last, so that it never claims points that are not there.
func (x *qdrantIndex) advance(ctx context.Context, before marker, to int64, points []Point) error {
	split := batches(points)
	for i, batch := range split {
		operations := writePoints(batch, to)
		if i == len(split)-1 {
			operations = append(operations, before.advanceTo(to))
		}
		if err := x.update(ctx, operations...); err != nil {
			return err
		}
	}
	// Qdrant does not say whether a condition held.
	after, err := x.readMarker(ctx)
	if err == nil && (after.epoch != before.epoch || after.revision != to) {
		return ErrMoved
	}
	return err
}

func (x *qdrantIndex) update(ctx context.Context, operations ...*qdrant.PointsUpdateOperation) error {
	response, err := call(ctx, "write points", writeTimeout, x.server.points.UpdateBatch, &qdrant.UpdateBatchPoints{
		CollectionName: x.collection,
		Operations:     operations,
		Wait:           new(true),
		// Replicas must agree on the order of writes that have conditions.
		Ordering: &qdrant.WriteOrdering{Type: qdrant.WriteOrderingType_Strong},
	})
	if isAbsent(err) {
		return ErrMoved
	}
	for _, result := range response.GetResult() {
		if result.GetStatus() != qdrant.UpdateStatus_Completed {
			return fmt.Errorf("write points in Qdrant: the write ended as %s", result.GetStatus())
		}
	}
	return err
}

func (x *qdrantIndex) Nearest(ctx context.Context, queries [][]float32, limit int) ([]Point, error) {
	if err := checkQueries(queries); err != nil || limit < 1 {
		return nil, err
	}
	response, err := call(ctx, "search", readTimeout, x.server.points.Query, &qdrant.QueryPoints{
		CollectionName: x.collection,
		Query:          qdrant.NewQueryMulti(queries),
		Using:          new(vectorName),
		Limit:          new(uint64(limit)),
		WithPayload:    qdrant.NewWithPayload(true),
		WithVectors:    qdrant.NewWithVectors(true),
	})
	if err != nil && !isAbsent(err) {
		return nil, err
	}
	nearest := ranking{limit: limit}
	for _, found := range response.GetResult() {
		point, err := decodePoint(found)
		if err != nil {
			return nil, err
		}
		if len(point.Vectors) > 0 {
			nearest.offer(&point, found.GetScore())
		}
	}
	return nearest.points(), nil
}

func (x *qdrantIndex) Reset(ctx context.Context) error {
	x.forget()
	return x.server.drop(ctx, x.collection)
}

func (x *qdrantIndex) forget() { x.emptyUntil.Store(0) }
