package cache

import (
	"context"
	"maps"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Amend touches the keys of an Advisory table, and carries the copies in hand over the write, here and in Redis, so
// that a value that changes all the time is not reloaded each time. A key with no such copy is just outdated.
func (t *Table[K, V]) Amend(ctx context.Context, tx *changelog.Tx, keys []K, change func(K, V) V) {
	amended := map[K]V{}
	for _, key := range keys {
		if tx.Touch(t.Topic(key)); tx.Base == nil {
			continue
		}
		// The write holds the log's lock and has not committed, so a copy can be no newer than its base.
		if value, hit := t.lookUp(tx.Base, key); hit {
			amended[key] = change(key, value)
		}
	}
	if len(amended) == 0 {
		return
	}
	tx.AfterCommit(func(commit changelog.Commit) {
		maps.DeleteFunc(amended, func(key K, _ V) bool { return !commit.TouchedOnce(t.Topic(key)) })
		for key, value := range amended {
			t.keep(tx.Base.History, commit.Position, key, value)
		}
		t.storeRedis(ctx, commit.Stamp, amended)
	})
}
