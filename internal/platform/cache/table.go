package cache

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/graph-gophers/dataloader/v7"
	"github.com/maypok86/otter/v2"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// entryOverhead is roughly what a copy costs beside its value, in bytes.
const entryOverhead = 160

// Spec describes one kind of cached value. Values are shared between requests and must never be changed.
type Spec[K comparable, V any] struct {
	// Name is part of each Redis key.
	Name string
	// Percent is the table's share of the memory allowed.
	Percent int
	// Topic is what a write must touch when it changes the key's value.
	Topic func(K) changelog.Topic
	// Load reads up to database.ChunkSize keys. A key that it leaves out has the zero value, which is cached too.
	Load func(ctx context.Context, db *ent.Client, keys []K) (map[K]V, error)
	// Size estimates the bytes that a value points to. Nil means none.
	Size func(V) int
	// Expiry is how long Redis keeps a value after it was last read. Zero means DefaultExpiry.
	Expiry time.Duration
	// Remote lays values out in Redis. Nil means one string each, with a sliding expiry.
	Remote Remote[K, V]
	// Advisory values only suggest where to look. They are at least as new as the snapshot, but may be newer, so a
	// topic that changes all the time makes no reader start again.
	Advisory bool
}

// Table reads one kind of value: from the process, else from Redis, else from SQL.
type Table[K comparable, V any] struct {
	Spec[K, V]
	cache  *Cache
	counts *Counts
	// Naming otter's or dataloader's types here would compile all their code again in each package that can reach a table.
	local interface {
		GetIfPresent(K) (*entry[V], bool)
		Set(K, *entry[V]) (*entry[V], bool)
	}
	misses interface {
		Load(context.Context, *[]K) dataloader.Thunk[map[K]V]
	}
}

type entry[V any] struct {
	value      V
	generation int64
	// rightAt is a position at which the value is known to have been right.
	rightAt atomic.Int64
}

// NewTable adds a table to the cache.
func NewTable[K comparable, V any](c *Cache, spec Spec[K, V]) *Table[K, V] {
	if spec.Remote == nil {
		spec.Remote = newStrings[K, V](spec.Name, cmp.Or(spec.Expiry, DefaultExpiry))
	}
	if spec.Size == nil {
		spec.Size = func(V) int { return 0 }
	}
	t := &Table[K, V]{Spec: spec, cache: c, counts: &Counts{Table: spec.Name}}
	c.counts = append(c.counts, t.counts)
	t.local = otter.Must(&otter.Options[K, *entry[V]]{
		MaximumWeight: uint64(max(1, c.maxBytes/100*spec.Percent)),
		Weigher:       func(_ K, e *entry[V]) uint32 { return uint32(entryOverhead + spec.Size(e.value)) },
	})
	// A request brings all its keys at once, so there is nothing to wait for: the loader only merges the misses of
	// requests that arrive in the same instant.
	t.misses = dataloader.NewBatchedLoader(t.loadMisses,
		dataloader.WithWait[*[]K, map[K]V](0),
		dataloader.WithCache[*[]K, map[K]V](&dataloader.NoCache[*[]K, map[K]V]{}))
	return t
}

// Get reads one value.
func (t *Table[K, V]) Get(ctx context.Context, at Snapshot, key K) (V, error) {
	if at.direct == nil {
		if value, hit := t.lookUp(at.point, key); hit && t.fits(at.point, key) {
			t.counts.Process.Add(1)
			return value, nil
		}
	}
	values, err := t.GetAll(ctx, at, []K{key})
	if err != nil {
		var none V
		return none, err
	}
	return values[0], nil
}

// GetAll reads a value for each key, in order, with one round trip to each store for all that it lacks.
func (t *Table[K, V]) GetAll(ctx context.Context, at Snapshot, keys []K) ([]V, error) {
	values := make([]V, len(keys))
	if at.direct != nil {
		loaded, err := t.loadSQL(ctx, at.direct, keys)
		for i, key := range keys {
			values[i] = loaded[key]
		}
		return values, err
	}

	var missed []int
	for i, key := range keys {
		var hit bool
		if values[i], hit = t.lookUp(at.point, key); !hit {
			missed = append(missed, i)
		}
	}
	t.counts.Process.Add(int64(len(keys) - len(missed)))
	if len(missed) > 0 {
		wanted := make([]K, len(missed))
		for n, i := range missed {
			wanted[n] = keys[i]
		}
		loaded, err := t.misses.Load(ctx, &wanted)()
		if err != nil {
			return nil, err
		}
		for _, i := range missed {
			values[i] = loaded[keys[i]]
		}
	}
	for _, key := range keys {
		if !t.fits(at.point, key) {
			return nil, errOvertaken
		}
	}
	return values, nil
}

// Latest reads values that need not agree with anything else.
func (t *Table[K, V]) Latest(ctx context.Context, keys ...K) ([]V, error) {
	return Read(ctx, t.cache, func(at Snapshot) ([]V, error) { return t.GetAll(ctx, at, keys) })
}

// LatestOne is Latest for one key.
func (t *Table[K, V]) LatestOne(ctx context.Context, key K) (V, error) {
	return Read(ctx, t.cache, func(at Snapshot) (V, error) { return t.Get(ctx, at, key) })
}

func (t *Table[K, V]) lookUp(at *changelog.Point, key K) (value V, hit bool) {
	e, found := t.local.GetIfPresent(key)
	if !found || e.generation != at.History.Generation {
		return value, false
	}
	rightAt := e.rightAt.Load()
	if rightAt < at.Position {
		if at.History.LastChange(t.Topic(key)) > rightAt {
			return value, false
		}
		e.rightAt.Store(at.Position)
	}
	return e.value, true
}

// fits reports whether a value that has just been read, and was right at or after the snapshot, was right at it.
func (t *Table[K, V]) fits(at *changelog.Point, key K) bool {
	if t.Advisory {
		return true
	}
	return t.cache.log.Now().History == at.History && at.History.LastChange(t.Topic(key)) <= at.Position
}

func (t *Table[K, V]) keep(history *changelog.History, rightAt int64, key K, value V) {
	e := &entry[V]{value: value, generation: history.Generation}
	e.rightAt.Store(rightAt)
	t.local.Set(key, e)
}

func (t *Table[K, V]) loadSQL(ctx context.Context, db *ent.Client, keys []K) (map[K]V, error) {
	values := make(map[K]V, len(keys))
	err := database.InChunks(keys, func(chunk []K) error {
		loaded, err := t.Load(ctx, db, chunk)
		for _, key := range chunk {
			values[key] = loaded[key]
		}
		return err
	})
	return values, err
}
