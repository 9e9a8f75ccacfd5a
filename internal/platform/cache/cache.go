// Package cache keeps copies of stored values in process and in Redis. Nothing is ever deleted from it: a copy
// carries the log position at which it was right, and counts only while no later commit names its topic. So a lost
// message, a slow reader or an old Redis snapshot cannot bring back what a write has replaced.
package cache

import (
	"context"
	"database/sql"
	"errors"

	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// optimisticTries is how often a read starts again on the caches before it takes a snapshot in SQL.
const optimisticTries = 3

// errOvertaken says that a value has changed since the snapshot was taken.
var errOvertaken = errors.New("cache: overtaken by a write")

// Cache is what all tables share.
type Cache struct {
	db       *database.DB
	log      *changelog.Log
	redis    redis.UniversalClient
	maxBytes int
	// storing holds a token for each write to Redis that is under way.
	storing chan struct{}
	counts  []*Counts
}

// New makes a cache whose tables hold about maxBytes in process between them. The Redis client may be nil.
func New(db *database.DB, log *changelog.Log, client redis.UniversalClient, maxBytes int) *Cache {
	return &Cache{db: db, log: log, redis: client, maxBytes: maxBytes, storing: make(chan struct{}, 16)}
}

// Snapshot is one moment of the database: all values read through it were true together. That keeps a list from
// before a revocation from being paired with text written after it.
type Snapshot struct {
	point *changelog.Point
	// direct, if set, is a transaction that answers in place of the caches.
	direct *ent.Client
	// write is set if that transaction is a write.
	write *changelog.Tx
}

// Within reads what a write sees, its own changes included.
func Within(tx *changelog.Tx) Snapshot { return Snapshot{direct: tx.Client, write: tx} }

// Direct gives the transaction that the snapshot reads from, or nil if it reads the caches.
func (s Snapshot) Direct() *ent.Client { return s.direct }

// Same reports whether two snapshots are sure to give the same values.
func (s Snapshot) Same(other Snapshot) bool { return s.point != nil && s.point == other.point }

// Read runs read on a snapshot no older than the last barrier that was passed. It may run it more than once.
func Read[T any](ctx context.Context, c *Cache, read func(Snapshot) (T, error)) (T, error) {
	for range optimisticTries {
		if result, err := read(Snapshot{point: c.log.Now()}); !errors.Is(err, errOvertaken) {
			return result, err
		}
	}
	tx, err := c.db.Client.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		var none T
		return none, err
	}
	defer tx.Rollback() //nolint:errcheck // it wrote nothing
	return read(Snapshot{direct: tx.Client()})
}
