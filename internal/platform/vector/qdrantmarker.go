package vector

import (
	"context"
	"crypto/rand"

	"github.com/qdrant/go-client/qdrant"
)

const (
	markerID = 0

	revisionKey  = "revision"
	epochKey     = "epoch"
	dimensionKey = "dimension"
)

// marker is a point with no vector that says how far its collection has got, and so is wiped or rolled back with it.
type marker struct {
	revision int64
	// epoch tells a collection from those that had its name before. It is empty if there is no marker.
	epoch     string
	dimension int
}

func (x *qdrantIndex) readMarker(ctx context.Context) (marker, error) {
	found, err := call(ctx, "read the revision", readTimeout, x.server.points.Get, &qdrant.GetPoints{
		CollectionName: x.collection,
		Ids:            []*qdrant.PointId{qdrant.NewIDNum(markerID)},
		WithPayload:    qdrant.NewWithPayload(true),
	})
	if err != nil && !isAbsent(err) {
		return marker{}, err
	}
	if len(found.GetResult()) == 0 {
		return marker{revision: x.emptyUntil.Load()}, nil
	}
	x.forget()
	payload := found.GetResult()[0].GetPayload()
	return marker{
		revision:  payload[revisionKey].GetIntegerValue(),
		epoch:     payload[epochKey].GetStringValue(),
		dimension: int(payload[dimensionKey].GetIntegerValue()),
	}, nil
}

// insertMarker leaves alone a marker that another node has made.
func insertMarker(revision int64, dimension int) *qdrant.PointsUpdateOperation {
	return qdrant.NewPointsUpdateUpsert(&qdrant.PointsUpdateOperation_PointStructList{
		UpdateMode: new(qdrant.UpdateMode_InsertOnly),
		Points: []*qdrant.PointStruct{{
			Id:      qdrant.NewIDNum(markerID),
			Vectors: qdrant.NewVectorsMap(nil),
			Payload: qdrant.NewValueMap(map[string]any{revisionKey: revision, epochKey: rand.Text(), dimensionKey: dimension}),
		}},
	})
}

// advanceTo does nothing unless the marker is still as it was read.
func (m marker) advanceTo(revision int64) *qdrant.PointsUpdateOperation {
	return qdrant.NewPointsUpdateSetPayload(&qdrant.PointsUpdateOperation_SetPayload{
		Payload: qdrant.NewValueMap(map[string]any{revisionKey: revision}),
		PointsSelector: qdrant.NewPointsSelectorFilter(&qdrant.Filter{Must: []*qdrant.Condition{
			qdrant.NewHasID(qdrant.NewIDNum(markerID)),
			qdrant.NewMatchKeyword(epochKey, m.epoch),
			qdrant.NewMatchInt(revisionKey, m.revision),
		}}),
	})
}
