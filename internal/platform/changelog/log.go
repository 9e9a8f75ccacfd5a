// Package changelog orders all writes and tells every node what they changed. It is what lets caches be trusted:
// a write names its topics in its own transaction, and a request passes the barrier, Sync, before it reads a cache.
package changelog

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/change"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	headID = 1
	// retention is how long a commit stays in the table. A node that is away for longer starts with empty caches.
	retention = time.Hour
)

// Log is one node's connection to the change log.
type Log struct {
	db       *database.DB
	readHead *sql.Stmt

	now     atomic.Pointer[Point]
	advance sync.Mutex // held while moving now

	// commits has a value whenever this node has committed since it was last read.
	commits chan struct{}

	nextRound atomic.Pointer[round]
	wanted    chan struct{}
	writes    chan *write

	closed  <-chan struct{}
	close   context.CancelFunc
	running sync.WaitGroup
}

// Open reads the end of the log, starting one in a new database.
func Open(ctx context.Context, db *database.DB) (*Log, error) {
	if err := begin(ctx, db); err != nil {
		return nil, fmt.Errorf("starting the change log: %w", err)
	}
	l := &Log{
		db: db, commits: make(chan struct{}, 1), wanted: make(chan struct{}, 1), writes: make(chan *write, queuedWrites),
	}
	l.nextRound.Store(newRound())
	if err := l.restart(ctx); err != nil {
		return nil, fmt.Errorf("reading the change log: %w", err)
	}
	var err error
	if l.readHead, err = db.Prepare(ctx, "SELECT position, mark FROM log_heads WHERE id = 1"); err != nil {
		return nil, err
	}
	ctx, l.close = context.WithCancel(context.WithoutCancel(ctx))
	l.closed = ctx.Done()
	l.running.Go(func() { l.serveRounds(ctx) })
	l.running.Go(func() { l.serveWrites(ctx) })
	return l, nil
}

// Close stops the log. Writes that have not committed fail.
func (l *Log) Close() error {
	l.close()
	l.running.Wait()
	return l.readHead.Close()
}

// Now is the latest point that this node has read.
func (l *Log) Now() *Point { return l.now.Load() }

// Commits tells its one reader that this node has committed something. Commits close together are told once.
func (l *Log) Commits() <-chan struct{} { return l.commits }

func (l *Log) moveTo(point *Point) {
	point.passed = make(chan struct{})
	if previous := l.now.Swap(point); previous != nil {
		close(previous.passed)
	}
}

// Prune deletes old commits, keeping the last.
func (l *Log) Prune(ctx context.Context) error {
	if err := l.Sync(ctx); err != nil {
		return err
	}
	return l.DeleteInSteps(ctx, change.Table, func(ctx context.Context) ([]int64, error) {
		return l.db.Client.Change.Query().
			Where(change.IDLT(l.Now().Position), change.ClockLT(time.Now().Add(-retention).Unix())).
			Order(change.ByID()).Limit(database.ChunkSize).IDs(ctx)
	})
}

// DeleteInSteps deletes the rows that next finds, in a write for each call, until it finds none. Nothing may cache them.
func (l *Log) DeleteInSteps(ctx context.Context, table string, next func(context.Context) ([]int64, error)) error {
	for {
		ids, err := next(ctx)
		if len(ids) == 0 || err != nil {
			return err
		}
		err = l.Write(ctx, func(ctx context.Context, tx *Tx) error {
			_, err := tx.ExecContext(ctx, "DELETE FROM "+table+" WHERE id IN "+database.Tuple(ids...))
			return err
		})
		if err != nil {
			return err
		}
	}
}

func begin(ctx context.Context, db *database.DB) error {
	if begun, err := db.Client.LogHead.Query().Exist(ctx); begun || err != nil {
		return err
	}
	tx, err := db.Writer.Tx(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // nothing is left to undo after a commit
	mark := newMark()
	err = tx.LogHead.Create().SetPosition(1).SetMark(mark).SetClock(0).SetLastTweetID(0).SetID(headID).Exec(ctx)
	if ent.IsConstraintError(err) {
		return nil // another node was first
	}
	if err != nil {
		return err
	}
	first := tx.Change.Create().SetID(1).SetMark(mark).SetClock(0).SetLastTweetID(0).SetTopics([]byte{})
	if err := first.Exec(ctx); err != nil {
		return err
	}
	return tx.Commit()
}

func newMark() int64 { return 1 + rand.Int64N(math.MaxInt64) }
