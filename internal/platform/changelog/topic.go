package changelog

import (
	"encoding/binary"
	"hash/fnv"

	"github.com/google/uuid"
)

// Topic names something that can change, such as one tweet or one user's memberships. It is a hash: two things
// that share a topic only cost each other a needless reload.
type Topic uint64

// Everything outdates all that is cached.
const Everything Topic = 0

// maxTopics is where naming changes one by one stops being cheaper than reloading everything.
const maxTopics = 20_000

// Kind is a family of topics.
type Kind uint64

// NewKind derives a kind from its name, so that every node and release agrees on it.
func NewKind(name string) Kind {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	return Kind(hash.Sum64())
}

// Of names one thing of this kind.
func (k Kind) Of(id int64) Topic {
	// Multiplying by 2^64 over the golden ratio spreads neighbouring ids evenly over the top bits.
	return Topic((uint64(k)+uint64(id))*0x9e3779b97f4a7c15 | 1)
}

// OfUUID is Of for a thing whose id is a UUID. Both halves count, since either may be the same in many ids.
func (k Kind) OfUUID(id uuid.UUID) Topic {
	return k.Of(int64(binary.BigEndian.Uint64(id[:8]) ^ binary.BigEndian.Uint64(id[8:])))
}

func encodeTopics(topics []Topic) []byte {
	encoded := make([]byte, 0, 8*len(topics))
	for _, topic := range topics {
		encoded = binary.LittleEndian.AppendUint64(encoded, uint64(topic))
	}
	return encoded
}

func decodeTopics(encoded []byte) []Topic {
	topics := make([]Topic, len(encoded)/8)
	for i := range topics {
		topics[i] = Topic(binary.LittleEndian.Uint64(encoded[8*i:]))
	}
	return topics
}
