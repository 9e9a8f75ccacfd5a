package cache

import (
	"context"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// carried is what one transaction knows of a table's values. It saves the node that writes from loading them again.
type carried[K comparable, V any] struct {
	tx     *changelog.Tx
	values map[K]draft[V]
}

// draft is a value in mid-transaction. It stands until its topic is touched again, or any write is undone.
type draft[V any] struct {
	value             V
	touches, refusals int
}

func (d draft[V]) stands(tx *changelog.Tx, topic changelog.Topic) bool {
	return d.touches == tx.Touches(topic) && d.refusals == tx.Refusals()
}

// Put gives the value that a key has at this point of a write, which has touched its topic if it changed it.
func (t *Table[K, V]) Put(ctx context.Context, tx *changelog.Tx, key K, value V) {
	if tx.Base == nil {
		return
	}
	if t.carrying == nil || t.carrying.tx != tx {
		c := &carried[K, V]{tx: tx, values: map[K]draft[V]{}}
		t.carrying = c
		tx.AfterCommit(func(stamp changelog.Stamp) { t.carryOver(ctx, c, stamp) })
	}
	t.carrying.values[key] = draft[V]{value, tx.Touches(t.Topic(key)), tx.Refusals()}
}

// Amend touches a key, and changes the copy in hand to match. With no such copy, or if change cannot tell the result,
// the key is just outdated.
func (t *Table[K, V]) Amend(ctx context.Context, tx *changelog.Tx, key K, change func(V) (_ V, known bool)) {
	value, known := t.inHand(tx, key)
	if tx.Touch(t.Topic(key)); !known {
		return
	}
	if value, known = change(value); known {
		t.Put(ctx, tx, key, value)
	}
}

func (t *Table[K, V]) inHand(tx *changelog.Tx, key K) (value V, known bool) {
	topic := t.Topic(key)
	if t.carrying != nil && t.carrying.tx == tx {
		if d, known := t.carrying.values[key]; known && d.stands(tx, topic) {
			return d.value, true
		}
	}
	if tx.Base == nil || tx.Touches(topic) > 0 {
		return value, false
	}
	// The write holds the log's lock and has not committed, so a copy can be no newer than its base.
	return t.lookUp(tx.Base, key)
}

func (t *Table[K, V]) carryOver(ctx context.Context, c *carried[K, V], stamp changelog.Stamp) {
	t.carrying = nil
	standing := make(map[K]V, len(c.values))
	for key, d := range c.values {
		if d.stands(c.tx, t.Topic(key)) {
			standing[key] = d.value
			t.keep(c.tx.Base.History, stamp.Position, key, d.value)
		}
	}
	if t.WriteThrough {
		t.storeRedis(ctx, stamp, standing)
	}
}
