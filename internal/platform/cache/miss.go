package cache

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/graph-gophers/dataloader/v7"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	loadTimeout = 10 * time.Second
	// loadPatience is the longest that a slow load holds up the next.
	loadPatience = 5 * time.Millisecond
)

// loader is dataloader's, which naming here would compile again in each package that can reach a table.
type loader[K comparable, V any] interface {
	Load(context.Context, *[]K) dataloader.Thunk[map[K]V]
	Flush()
}

func (t *Table[K, V]) newLoader() loader[K, V] {
	return dataloader.NewBatchedLoader(t.loadMisses,
		dataloader.WithWait[*[]K, map[K]V](loadPatience),
		dataloader.WithCache[*[]K, map[K]V](&dataloader.NoCache[*[]K, map[K]V]{}))
}

// fetch has the requests that miss during one load share the next. So an idle node never waits for keys to gather, a
// busy one sends few queries, and a popular value that has changed is loaded once.
func (t *Table[K, V]) fetch(ctx context.Context, keys []K) (map[K]V, error) {
	await := t.misses.Load(ctx, &keys)
	if t.loading.Load() == 0 {
		t.misses.Flush()
	}
	var loaded dataloader.Result[map[K]V]
	done := make(chan struct{})
	go func() { // await heeds no context
		defer close(done)
		loaded.Data, loaded.Error = await()
	}()
	select {
	case <-done:
		return loaded.Data, loaded.Error
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (t *Table[K, V]) loadMisses(ctx context.Context, requests []*[]K) []*dataloader.Result[map[K]V] {
	t.loading.Add(1)
	defer t.misses.Flush()
	defer t.loading.Add(-1)
	// The batch serves several requests, so it must outlive the one whose context it was given.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
	defer cancel()
	wanted := map[K]struct{}{}
	for _, keys := range requests {
		for _, key := range *keys {
			wanted[key] = struct{}{}
		}
	}
	values, err := t.load(ctx, slices.Collect(maps.Keys(wanted)))
	return slices.Repeat([]*dataloader.Result[map[K]V]{{Data: values, Error: err}}, len(requests))
}

func (t *Table[K, V]) load(ctx context.Context, keys []K) (map[K]V, error) {
	before := t.cache.log.Now()
	values := make(map[K]V, len(keys))
	keys = slices.DeleteFunc(keys, func(key K) (loadedMeanwhile bool) {
		values[key], loadedMeanwhile = t.lookUp(before, key)
		return loadedMeanwhile
	})
	asked := len(keys)
	keys = t.loadRedis(ctx, before, keys, values)
	t.counts.Redis.Add(int64(asked - len(keys)))
	t.counts.SQL.Add(int64(len(keys)))
	if len(keys) == 0 {
		return values, nil
	}
	loaded, err := t.loadSQL(ctx, t.cache.db.Client, keys)
	if err != nil {
		return nil, err
	}
	maps.Copy(values, loaded)

	if !t.Advisory {
		// SQL may have answered from after commits that this node has not heard of. Passing the barrier again shows
		// which values those are: they are not kept, and whoever asked for them starts again.
		if err := t.cache.log.Sync(ctx); err != nil {
			return nil, err
		}
		after := t.cache.log.Now()
		maps.DeleteFunc(loaded, func(key K, _ V) bool { return !after.Unchanged(t.Topic(key), before.Stamp) })
	}
	for key, value := range loaded {
		t.keep(before.History, before.Position, key, value)
	}
	t.storeRedis(ctx, before.Stamp, loaded)
	return values, nil
}

// loadRedis adds to values what Redis has that is still right, and returns the other keys.
func (t *Table[K, V]) loadRedis(ctx context.Context, now *changelog.Point, keys []K, values map[K]V) (missing []K) {
	if t.cache.redis == nil || len(keys) == 0 {
		return keys
	}
	pipe := t.cache.redis.Pipeline()
	answers := make([]Answer[V], len(keys))
	for i, key := range keys {
		answers[i] = t.Remote.Get(ctx, pipe, key)
	}
	_, _ = pipe.Exec(ctx) // a failure shows as a miss in each answer
	for i, key := range keys {
		if value, stamp, found := answers[i](); found && now.Unchanged(t.Topic(key), stamp) {
			values[key] = value
			t.keep(now.History, now.Position, key, value)
		} else {
			missing = append(missing, key)
		}
	}
	return missing
}

// storeRedis shares values with other nodes, off the request's path. Doing so late, or never, is harmless.
func (t *Table[K, V]) storeRedis(ctx context.Context, stamp changelog.Stamp, values map[K]V) {
	if t.cache.redis == nil || len(values) == 0 {
		return
	}
	select {
	case t.cache.storing <- struct{}{}:
	default:
		return
	}
	go func(ctx context.Context) {
		defer func() { <-t.cache.storing }()
		pipe := t.cache.redis.Pipeline()
		for key, value := range values {
			t.Remote.Set(ctx, pipe, key, value, stamp)
		}
		_, _ = pipe.Exec(ctx)
	}(context.WithoutCancel(ctx))
}
