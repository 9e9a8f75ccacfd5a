package changelog

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	queuedWrites    = 1024
	writesPerCommit = 64
	commitTimeout   = 2 * time.Minute
	deadlockRetries = 3
	// gathering is how long a commit waits for company when writes are overlapping. A lone write never waits.
	gathering = time.Millisecond
)

type write struct {
	abandoned <-chan struct{}
	span      trace.SpanContext
	run       func(context.Context, *Tx) error
	err       error
	done      chan struct{}
}

// Write runs a change to the database, all or nothing. Writes that arrive together share one commit. Once Write has
// returned nil the change is durable and this node's caches know of it. If a commit is lost to a deadlock, or to
// another write's rows, run is called again.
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
		if l.settle(ctx, batch); len(l.writes) > 0 {
			time.Sleep(gathering)
		}
	}
}

// settle commits a batch and answers its writes.
func (l *Log) settle(ctx context.Context, batch []*write) {
	err := l.commit(ctx, batch)
	// Writes cannot deadlock with each other, but can with an operator's session.
	for retries := 0; retries < deadlockRetries && lostDeadlock(batch, err); retries++ {
		err = l.commit(ctx, batch)
	}
	refused := errors.Is(err, database.ErrRowsRefused)
	for i, w := range batch {
		switch {
		case refused && len(batch) > 1:
			l.settle(ctx, batch[i:i+1])
			continue
		case refused:
			w.err = err
		case err != nil: // even a refusal may rest on a write that is now lost
			w.err = fault.Unavailable(err)
		}
		close(w.done)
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
	sqlTx, err := l.db.Begin(ctx)
	if err != nil {
		return err
	}
	defer sqlTx.Rollback()

	tx := &Tx{Client: sqlTx.Client, NewRows: &sqlTx.Rows, sql: sqlTx, touches: map[Topic]int{}}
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
	if len(batch) == 1 { // so that its rows are in its trace
		ctx = batch[0].traced(ctx)
	}
	if len(tx.touches) == 0 {
		return sqlTx.Commit(ctx)
	}
	next, err := tx.record(ctx)
	if err != nil {
		return err
	}
	if err := sqlTx.Commit(ctx); err != nil {
		return err
	}
	l.publish(ctx, previous, next)
	if now := l.Now(); tx.Base != nil && now.History == tx.Base.History && now.Position >= next.Position {
		for _, then := range tx.afterwards {
			then(next.Stamp)
		}
	}
	return nil
}

// runAll runs each write so that its failure spares the others, and reports whether any succeeded.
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
		if w.err, err = tx.sql.Try(ctx, func() error { return tx.run(ctx, w) }); err != nil {
			return false, err
		}
		if w.err != nil {
			tx.refusals++
		} else {
			succeeded = true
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
	return w.run(w.traced(ctx), tx)
}

func (w *write) traced(ctx context.Context) context.Context {
	if !w.span.IsValid() {
		return ctx
	}
	return trace.ContextWithSpanContext(ctx, w.span)
}

// record appends the transaction's topics to the log.
func (tx *Tx) record(ctx context.Context) (commit, error) {
	next := commit{
		Stamp: Stamp{Position: tx.Position, Mark: newMark()},
		clock: tx.Clock, lastTweetSeq: tx.lastTweetID, topics: tx.topics(),
	}
	tx.InsertValues("changes (id, mark, clock, last_tweet_id, topics)",
		next.Position, next.Mark, next.clock, next.lastTweetSeq, encodeTopics(next.topics))
	_, err := tx.ExecContext(ctx, "UPDATE log_heads SET position = ?, mark = ?, clock = ?, last_tweet_id = ? WHERE id = 1",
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
