package vector

import (
	"encoding/base64"
	"fmt"
	"slices"

	"github.com/qdrant/go-client/qdrant"
)

const (
	payloadKey = "payload"
	removedKey = "removed"

	// batchBytes is far below the 32 MiB that Qdrant gives a request and a record of its log, with a full point to spare.
	batchBytes = 4 << 20
	// pointOverhead is more than the id and the keys of a point take.
	pointOverhead = 256
)

// batches splits points into requests, with only the last point of each id. There is always at least one.
func batches(points []Point) [][]Point {
	split, size := [][]Point{nil}, 0
	seen := make(map[int64]bool, len(points))
	for _, point := range slices.Backward(points) {
		if seen[point.ID] {
			continue
		}
		seen[point.ID] = true
		if size >= batchBytes {
			split, size = append(split, nil), 0
		}
		split[len(split)-1] = append(split[len(split)-1], point)
		size += pointOverhead + base64.StdEncoding.EncodedLen(len(point.Payload))
		for _, vector := range point.Vectors {
			size += 4 * len(vector)
		}
	}
	return split
}

// writePoints stamps points with their revision and spares those of a later one, so that a slow node cannot undo the
// work of a quick one. For the same reason a removed point stays, with nothing but its stamp.
func writePoints(points []Point, revision int64) []*qdrant.PointsUpdateOperation {
	if len(points) == 0 {
		return nil
	}
	encoded := make([]*qdrant.PointStruct, len(points))
	var removed []*qdrant.PointId
	for i, point := range points {
		encoded[i] = encodePoint(point, revision)
		if len(point.Vectors) == 0 {
			removed = append(removed, encoded[i].GetId())
		}
	}
	notLater := qdrant.NewRange(revisionKey, &qdrant.Range{Lte: new(float64(revision))})
	upsert := qdrant.NewPointsUpdateUpsert(&qdrant.PointsUpdateOperation_PointStructList{
		Points:       encoded,
		UpdateFilter: &qdrant.Filter{Must: []*qdrant.Condition{notLater}},
	})
	if len(removed) == 0 {
		return []*qdrant.PointsUpdateOperation{upsert}
	}
	// An upsert keeps the vectors that it does not name when it moves a point out of a sealed segment.
	return []*qdrant.PointsUpdateOperation{upsert, qdrant.NewPointsUpdateDeleteVectors(&qdrant.PointsUpdateOperation_DeleteVectors{
		Vectors: &qdrant.VectorsSelector{Names: []string{vectorName}},
		PointsSelector: qdrant.NewPointsSelectorFilter(&qdrant.Filter{Must: []*qdrant.Condition{
			qdrant.NewHasID(removed...), qdrant.NewMatchBool(removedKey, true),
		}}),
	})}
}

func encodePoint(point Point, revision int64) *qdrant.PointStruct {
	vectors := map[string]*qdrant.Vector{}
	payload := map[string]any{revisionKey: revision}
	if len(point.Vectors) == 0 {
		payload[removedKey] = true
	} else {
		vectors[vectorName] = qdrant.NewVectorMulti(point.Vectors)
		payload[payloadKey] = base64.StdEncoding.EncodeToString(point.Payload)
	}
	return &qdrant.PointStruct{
		Id: qdrant.NewIDNum(uint64(point.ID)), Vectors: qdrant.NewVectorsMap(vectors), Payload: qdrant.NewValueMap(payload),
	}
}

// decodePoint gives no vectors for a point that is in the middle of being removed.
func decodePoint(found *qdrant.ScoredPoint) (Point, error) {
	point := Point{ID: int64(found.GetId().GetNum())}
	if found.GetPayload()[removedKey].GetBoolValue() {
		return point, nil
	}
	var err error
	point.Payload, err = base64.StdEncoding.AppendDecode(nil, []byte(found.GetPayload()[payloadKey].GetStringValue()))
	if err != nil {
		return Point{}, fmt.Errorf("read the payload of point %d in Qdrant: %w", point.ID, err)
	}
	for _, vector := range found.GetVectors().GetVectors().GetVectors()[vectorName].GetMultiVector().GetVectors() {
		point.Vectors = append(point.Vectors, vector.GetData())
	}
	return point, nil
}
