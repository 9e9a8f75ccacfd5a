package changelog

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	queuedWrites    = 1024
	writesPerCommit = 64
	commitTimeout   = 2 * time.Minute
	deadlockRetries = 3
)

// Tx is a write in progress. It holds the log's lock, so no other write runs on any node and what it reads stays
// true until it commits. It must not wait for anything but the database.
type Tx struct {
	*ent.Client
	// Now is the database's time in Unix seconds.
	Now int64
	// Clock is the latest time at which any change has been made, this one included.
	Clock int64

	// Position is where in the log the write will stand, if it touches anything.
	Position int64

	// Base is the log just before the write, or nil if this node has not read that far.
	Base *Point

	lastTweetID int64
	orders      int64
	topics      []Topic
	afterwards  []func(Commit)
}

// Touch records that the write changes these topics.
func (tx *Tx) Touch(topics ...Topic) { tx.topics = append(tx.topics, topics...) }

// AfterCommit has then called if the write commits, before the caller's Write returns. It must be quick.
func (tx *Tx) AfterCommit(then func(Commit)) { tx.afterwards = append(tx.afterwards, then) }

// Commit is a transaction that is durable.
type Commit struct {
	Stamp
	// touched is sorted, with repeats.
	touched []Topic
}

// TouchedOnce reports whether just one call of Touch named the topic, among all the writes that shared the commit.
func (c Commit) TouchedOnce(topic Topic) bool {
	n, found := slices.BinarySearch(c.touched, topic)
	return found && (n+1 == len(c.touched) || c.touched[n+1] != topic)
}

// NextTweetSeq gives the next number in the order of tweets.
func (tx *Tx) NextTweetSeq() int64 {
	tx.lastTweetID++
	return tx.lastTweetID
}

// NextOrder gives a number above all that it has given in committed writes that touched something.
func (tx *Tx) NextOrder() int64 {
	const ordersPerCommit = 1 << 22
	tx.orders++
	return tx.Position*ordersPerCommit + tx.orders
}

type write struct {
	abandoned <-chan struct{}
	span      trace.SpanContext
	run       func(context.Context, *Tx) error
	err       error
	done      chan struct{}
}

// Write runs a change to the database, all or nothing. Writes that arrive together share one commit. Once Write has
// returned nil the change is durable and this node's caches know of it. After a deadlock, run is called again.
func (l *Log) Write(ctx context.Context, run func(context.Context, *Tx) error) error {
	w := &write{abandoned: ctx.Done(), span: trace.SpanContextFromContext(ctx), run: run, done: make(chan struct{})}
	for queue := l.writes; ; queue = nil {
		select {
		case queue <- w:
		case <-w.done:
			return w.err
		case <-l.closed:
			return errClosed
		case <-ctx.Done():
			return fault.Unavailable(ctx.Err())
		}
	}
}

// WriteFor is Write for a change that has a result.
func WriteFor[T any](ctx context.Context, l *Log, run func(context.Context, *Tx) (T, error)) (T, error) {
	var result, none T
	err := l.Write(ctx, func(ctx context.Context, tx *Tx) (err error) {
		result, err = run(ctx, tx)
		return err
	})
	if err != nil {
		return none, err // an abandoned write may still be running, so result must not be read
	}
	return result, nil
}

func (l *Log) serveWrites(ctx context.Context) {
	for {
		var batch []*write
		select {
		case <-ctx.Done():
			return
		case first := <-l.writes:
			batch = append(batch, first)
		}
		for len(batch) < writesPerCommit && len(l.writes) > 0 {
			batch = append(batch, <-l.writes)
		}
		err := l.commit(ctx, batch)
		// Writes cannot deadlock with each other, but can with an operator's session.
		for retries := 0; retries < deadlockRetries && lostDeadlock(batch, err); retries++ {
			err = l.commit(ctx, batch)
		}
		for _, w := range batch {
			if err != nil { // even a refusal may rest on a write that is now lost
				w.err = fault.Unavailable(err)
			}
			close(w.done)
		}
	}
}

// lostDeadlock reports whether the whole transaction is undone. A write that shares one then fails its savepoint too.
func lostDeadlock(batch []*write, err error) bool {
	return database.IsDeadlock(err) || len(batch) == 1 && database.IsDeadlock(batch[0].err)
}

func (l *Log) commit(ctx context.Context, batch []*write) error {
	for _, w := range batch {
		w.err = nil
	}
	ctx, cancel := context.WithTimeout(ctx, commitTimeout)
	defer cancel()
	sqlTx, err := l.db.Writer.Tx(ctx)
	if err != nil {
		return err
	}
	defer sqlTx.Rollback() //nolint:errcheck // nothing is left to undo after a commit

	tx := &Tx{Client: sqlTx.Client()}
	var previous Stamp
	lock := "SELECT position, mark, clock, last_tweet_id, " + l.db.UnixTime() + " FROM log_heads WHERE id = 1"
	columns := []any{&previous.Position, &previous.Mark, &tx.Clock, &tx.lastTweetID, &tx.Now}
	if err := database.EachRow(ctx, tx.Client, lock+l.db.ForUpdate(), columns, func() {}); err != nil {
		return err
	}
	tx.Clock, tx.Position = max(tx.Clock, tx.Now), previous.Position+1
	if now := l.Now(); now.Stamp == previous {
		tx.Base = now
	}

	if succeeded, err := tx.runAll(ctx, batch); !succeeded || err != nil {
		return err
	}
	if len(tx.topics) == 0 {
		return sqlTx.Commit()
	}
	next, err := tx.record(ctx)
	if err != nil {
		return err
	}
	if err := sqlTx.Commit(); err != nil {
		return err
	}
	for _, then := range tx.afterwards {
		then(Commit{Stamp: next.Stamp, touched: tx.topics})
	}
	l.publish(ctx, previous, next)
	return nil
}

// runAll runs each write under a savepoint, so that one failure spares the others, and reports whether any succeeded.
func (tx *Tx) runAll(ctx context.Context, batch []*write) (succeeded bool, err error) {
	for _, w := range batch {
		select {
		case <-w.abandoned:
			w.err = fault.Unavailable(errors.New("the caller left before its turn to write"))
			continue
		default:
		}
		if len(batch) == 1 {
			w.err = tx.run(ctx, w)
			return w.err == nil, nil
		}
		if _, err := tx.ExecContext(ctx, "SAVEPOINT one_write"); err != nil {
			return false, err
		}
		kept := len(tx.afterwards)
		if w.err = tx.run(ctx, w); w.err == nil {
			succeeded = true
			continue
		}
		tx.afterwards = tx.afterwards[:kept]
		if _, err := tx.ExecContext(ctx, "ROLLBACK TO one_write"); err != nil {
			return false, errors.Join(w.err, err) // the cause first, as a deadlock takes the savepoint with it
		}
	}
	return succeeded, nil
}

func (tx *Tx) run(ctx context.Context, w *write) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	if w.span.IsValid() {
		ctx = trace.ContextWithSpanContext(ctx, w.span)
	}
	return w.run(ctx, tx)
}

// record appends the transaction's topics to the log.
func (tx *Tx) record(ctx context.Context) (commit, error) {
	slices.Sort(tx.topics)
	next := commit{
		Stamp:        Stamp{Position: tx.Position, Mark: newMark()},
		clock:        tx.Clock,
		lastTweetSeq: tx.lastTweetID,
		topics:       slices.Compact(slices.Clone(tx.topics)),
	}
	if len(next.topics) > maxTopics || next.topics[0] == Everything {
		next.topics = []Topic{Everything}
	}
	_, err := tx.ExecContext(ctx, "INSERT INTO changes (id, mark, clock, last_tweet_id, topics) VALUES (?, ?, ?, ?, ?)",
		next.Position, next.Mark, next.clock, next.lastTweetSeq, encodeTopics(next.topics))
	if err != nil {
		return next, err
	}
	_, err = tx.ExecContext(ctx, "UPDATE log_heads SET position = ?, mark = ?, clock = ?, last_tweet_id = ? WHERE id = 1",
		next.Position, next.Mark, next.clock, tx.lastTweetID)
	return next, err
}

// publish tells this node of its own commit, so that the rest of the writer's request reads what it wrote.
func (l *Log) publish(ctx context.Context, previous Stamp, next commit) {
	l.advance.Lock()
	now := l.Now()
	if now.Stamp == previous {
		l.moveTo(now.advance(next))
	}
	l.advance.Unlock()
	select {
	case l.commits <- struct{}{}:
	default:
	}
	if now.Stamp != previous && now.Stamp != next.Stamp {
		// The write stands whatever happens here, and later requests pass the barrier themselves.
		if err := l.Sync(ctx); err != nil {
			slog.WarnContext(ctx, "reading the change log after a write", "error", err)
		}
	}
}
