package cache

import (
	"context"
	"fmt"
	"hash/crc32"
	"io"
	"reflect"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// DefaultExpiry is how long Redis keeps most values after they were last read.
const DefaultExpiry = time.Hour

// Remote is the layout of a table in Redis. Its methods queue commands that each name one key, as Cluster needs.
type Remote[K comparable, V any] interface {
	Get(ctx context.Context, pipe redis.Pipeliner, key K) Answer[V]
	Set(ctx context.Context, pipe redis.Pipeliner, key K, value V, stamp changelog.Stamp)
}

// Answer gives the result of a Get once its pipeline has run.
type Answer[V any] func() (value V, stamp changelog.Stamp, found bool)

// stringLayout keeps each value, with its stamp, in a string of CBOR.
type stringLayout[K comparable, V any] struct {
	prefix string
	expiry time.Duration
}

type stamped[V any] struct {
	_     struct{} `cbor:",toarray"`
	Stamp changelog.Stamp
	Value V
}

func newStrings[K comparable, V any](name string, expiry time.Duration) stringLayout[K, V] {
	// During an upgrade, a value without the newest fields must not be read as if they were empty.
	shape := crc32.NewIEEE()
	describe(shape, reflect.TypeFor[V]())
	return stringLayout[K, V]{prefix: fmt.Sprintf("pharos:%s:%08x:", name, shape.Sum32()), expiry: expiry}
}

func describe(out io.Writer, t reflect.Type) {
	_, _ = io.WriteString(out, t.Kind().String())
	switch t.Kind() {
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() {
				_, _ = io.WriteString(out, field.Name)
				describe(out, field.Type)
			}
		}
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		describe(out, t.Elem())
	default:
	}
}

func (s stringLayout[K, V]) Get(ctx context.Context, pipe redis.Pipeliner, key K) Answer[V] {
	reply := pipe.GetEx(ctx, s.prefix+fmt.Sprint(key), s.expiry)
	return func() (V, changelog.Stamp, bool) {
		var stored stamped[V]
		encoded, err := reply.Bytes()
		found := err == nil && cbor.Unmarshal(encoded, &stored) == nil
		return stored.Value, stored.Stamp, found
	}
}

func (s stringLayout[K, V]) Set(ctx context.Context, pipe redis.Pipeliner, key K, value V, stamp changelog.Stamp) {
	if encoded, err := cbor.Marshal(stamped[V]{Stamp: stamp, Value: value}); err == nil {
		pipe.Set(ctx, s.prefix+fmt.Sprint(key), encoded, s.expiry)
	}
}
