package cache

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// entryOverhead is roughly what a copy costs beside its value, in bytes.
const entryOverhead = 160

// maxKeptByWrite is the most values that a write keeps from one load, so that bulk work does not flush the cache.
const maxKeptByWrite = 8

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
	// ForWrite, if set, lets a write use what is in hand of all that it has not touched. It gives a copy that the write
	// may change.
	ForWrite func(V) V
	// WriteThrough sends what Put and Amend give to Redis as well.
	WriteThrough bool
}

// Table reads one kind of value: from the process, else from Redis, else from SQL.
type Table[K comparable, V any] struct {
	Spec[K, V]
	cache  *Cache
	counts *Counts
	// Naming otter's type here would compile all its code again in each package that can reach a table.
	local interface {
		GetIfPresent(K) (*entry[V], bool)
		Set(K, *entry[V]) (*entry[V], bool)
	}
	misses  loader[K, V]
	loading atomic.Int32
	// carrying belongs to the log's writer.
	carrying *carried[K, V]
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
	t.misses = t.newLoader()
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
	if at.direct != nil {
		return t.getDirectly(ctx, at, keys)
	}
	values := make([]V, len(keys))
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
		loaded, err := t.fetch(ctx, wanted)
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

func (t *Table[K, V]) getDirectly(ctx context.Context, at Snapshot, keys []K) ([]V, error) {
	held, lacking := map[K]V{}, keys
	reuses := at.write != nil && t.ForWrite != nil
	if reuses {
		lacking = slices.DeleteFunc(slices.Clone(keys), func(key K) bool {
			value, known := t.inHand(at.write, key)
			if known {
				held[key] = t.ForWrite(value)
			}
			return known
		})
	}
	loaded, err := t.loadSQL(ctx, at.direct, lacking)
	if reuses && err == nil && len(loaded) <= maxKeptByWrite {
		for key, value := range loaded {
			if at.write.Touches(t.Topic(key)) == 0 {
				t.Put(ctx, at.write, key, t.ForWrite(value))
			}
		}
	}
	maps.Copy(loaded, held)
	values := make([]V, len(keys))
	for i, key := range keys {
		values[i] = loaded[key]
	}
	return values, err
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
	if e, found := t.local.GetIfPresent(key); found && e.generation == history.Generation && e.rightAt.Load() > rightAt {
		return // a slow load has been overtaken
	}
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
