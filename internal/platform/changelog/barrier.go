package changelog

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/change"
	"github.com/pharos-server/pharos/internal/fault"
)

const (
	readTimeout = 3 * time.Second
	// maxReplay is the most commits read at once. A node that is further behind starts a new history.
	maxReplay = 2000
)

var errClosed = fault.Unavailable(errors.New("the change log is closed"))

// round is one read of the log, shared by everyone who arrived before it began.
type round struct {
	done chan struct{}
	err  error
}

func newRound() *round { return &round{done: make(chan struct{})} }

// Sync is the barrier. It returns after a read of the log that began after the call, so Now then covers every write
// that had returned before the call, on any node.
func (l *Log) Sync(ctx context.Context) error {
	if skipsBarrier() {
		return nil
	}
	joined := l.nextRound.Load()
	select {
	case l.wanted <- struct{}{}:
	default:
	}
	select {
	case <-joined.done:
		return joined.err
	case <-l.closed:
		return errClosed
	case <-ctx.Done():
		return fault.Unavailable(ctx.Err())
	}
}

func (l *Log) serveRounds(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-l.wanted:
		}
		runtime.Gosched() // lets requests that are already runnable join this round
		select {
		case <-l.wanted: // whoever sent this has joined already
		default:
		}
		current := l.nextRound.Swap(newRound())
		if err := l.catchUp(ctx); err != nil {
			current.err = fault.Unavailable(err)
		}
		close(current.done)
	}
}

func (l *Log) catchUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	before := l.Now().Stamp
	var head Stamp
	if err := l.readHead.QueryRowContext(ctx).Scan(&head.Position, &head.Mark); err != nil {
		return err
	}
	if head == before || head == l.Now().Stamp {
		return nil
	}

	l.advance.Lock()
	defer l.advance.Unlock()
	from := l.Now()
	// The read starts at the last commit known, to see that it is still part of this database's past.
	rows, err := l.db.LogReader.Change.Query().Where(change.IDGTE(from.Position)).
		Order(change.ByID()).Limit(maxReplay).All(ctx)
	if err != nil {
		return err
	}
	if len(rows) == 0 || len(rows) == maxReplay || commitOf(rows[0]).Stamp != from.Stamp {
		return l.restart(ctx)
	}
	if len(rows) > 1 { // otherwise the news was this node's own commit, which it has taken in meanwhile
		l.replay(from, rows[1:])
	}
	return nil
}

// restart begins a new history. It takes in recent commits, so that what other nodes left in Redis is of use.
func (l *Log) restart(ctx context.Context) error {
	rows, err := l.db.LogReader.Change.Query().Order(change.ByID(entsql.OrderDesc())).Limit(maxReplay).All(ctx)
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return errors.New("the changes table is empty")
	}
	if last := slices.IndexFunc(rows, outdatesEverything); last >= 0 {
		rows = rows[:last+1]
	}
	slices.Reverse(rows)
	l.replay(nil, rows)
	return nil
}

func (l *Log) replay(point *Point, rows []*ent.Change) {
	for _, row := range rows {
		if point != nil && row.ID != point.Position+1 {
			point = nil
		}
		point = point.advance(commitOf(row))
	}
	l.moveTo(point)
}

func commitOf(row *ent.Change) commit {
	return commit{
		Stamp: Stamp{Position: row.ID, Mark: row.Mark},
		clock: row.Clock, lastTweetSeq: row.LastTweetID, topics: decodeTopics(row.Topics),
	}
}

func outdatesEverything(row *ent.Change) bool {
	return slices.Contains(decodeTopics(row.Topics), Everything)
}
