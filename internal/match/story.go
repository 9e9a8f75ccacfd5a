package match

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/vector"
)

// maxSteps is how many of a person's latest public footprints are matched.
const maxSteps = 250

// edition names one version of one footprint. It is stored.
type edition struct {
	Seq, Version int64
	// ID tells it from a footprint that got the same number after the database was restored.
	ID uuid.UUID
}

// step is a footprint of a story.
type step struct {
	edition
	vector []float32
}

func (e edition) standsFor(footprint *access.Tweet) bool {
	return e == edition{Seq: footprint.Seq, Version: int64(footprint.Version), ID: footprint.ID}
}

func encodeSteps(steps []step) (editions, vectors []byte) {
	editions, vectors = []byte{}, []byte{}
	for _, s := range steps {
		editions, _ = binary.Append(editions, binary.LittleEndian, s.edition) // it fails only on a type of no fixed size
		vectors = appendVector(vectors, s.vector)
	}
	return editions, vectors
}

func pointOf(row *ent.Story) vector.Point {
	point := vector.Point{ID: row.ID, Payload: row.Steps}
	if count := len(row.Steps) / binary.Size(edition{}); count > 0 {
		values := decodeVector(row.Vectors)
		point.Vectors = slices.Collect(slices.Chunk(values, len(values)/count))
	}
	return point
}

func stepsOf(point vector.Point) []step {
	editions := make([]edition, len(point.Vectors))
	if _, err := binary.Decode(point.Payload, binary.LittleEndian, editions); err != nil {
		return nil
	}
	steps := make([]step, len(editions))
	for i, e := range editions {
		steps[i] = step{e, point.Vectors[i]}
	}
	return steps
}

func appendVector(encoded []byte, values []float32) []byte {
	for _, value := range values {
		encoded = binary.LittleEndian.AppendUint32(encoded, math.Float32bits(value))
	}
	return encoded
}

func decodeVector(encoded []byte) []float32 {
	if len(encoded) == 0 {
		return nil
	}
	values := make([]float32, len(encoded)/4)
	for i := range values {
		values[i] = math.Float32frombits(binary.LittleEndian.Uint32(encoded[4*i:]))
	}
	return values
}
