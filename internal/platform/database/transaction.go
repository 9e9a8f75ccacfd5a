package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
)

// ErrRowsRefused says that the database would not take rows that had been held back. They may be those of any of a
// transaction's writes, so it is lost as a whole.
var ErrRowsRefused = errors.New("the database refused new rows")

// Transaction is the writer's, which several writes may share.
type Transaction struct {
	Client *ent.Client
	Rows   NewRows

	dialect string
	tx      *ent.Tx
	conn    entsql.ExecQuerier
	// trying is set within Try. There, earlier is the rows that are held if the write is undone, and until it has a
	// savepoint they are the first of those held.
	trying, hasSavepoint bool
	earlier              []heldRows
	lost                 error
}

type transactionKey struct{}

// Begin starts a transaction on the Writer.
func (db *DB) Begin(ctx context.Context) (_ *Transaction, err error) {
	t := &Transaction{dialect: db.dialect}
	if t.tx, err = db.Writer.Tx(context.WithValue(ctx, transactionKey{}, t)); err != nil {
		return nil, err
	}
	t.Client = t.tx.Client()
	return t, nil
}

// Try runs one write, and undoes it alone if it gives a refusal. After err, the whole transaction is lost.
func (t *Transaction) Try(ctx context.Context, write func() error) (refusal, err error) {
	t.trying, t.hasSavepoint, t.earlier = true, false, t.Rows.held
	refusal = write()
	if t.trying = false; refusal == nil || t.lost != nil {
		return refusal, t.lost
	}
	if t.Rows.held = t.earlier; t.hasSavepoint {
		if _, err := t.conn.ExecContext(ctx, "ROLLBACK TO one_write"); err != nil {
			return refusal, errors.Join(refusal, err) // the cause first, as a deadlock takes the savepoint with it
		}
	}
	return refusal, nil
}

// Commit sends what is held, and makes it all durable.
func (t *Transaction) Commit(ctx context.Context) error {
	if t.send(ctx, t.Rows.held); t.lost != nil {
		return t.lost
	}
	return t.tx.Commit()
}

// Rollback does nothing after a commit.
func (t *Transaction) Rollback() { _ = t.tx.Rollback() }

// flush sends the held rows that a statement may depend on. A write that is being tried gets its savepoint only now, so
// one that just adds rows needs none.
func (t *Transaction) flush(ctx context.Context, statement string) error {
	var due []heldRows
	if t.trying && !t.hasSavepoint {
		own := t.Rows.held[len(t.earlier):]
		due, t.earlier = dueBefore(statement, t.earlier)
		if t.send(ctx, due); t.lost == nil {
			_, t.lost = t.conn.ExecContext(ctx, "SAVEPOINT one_write")
		}
		t.Rows.held, t.hasSavepoint = slices.Concat(t.earlier, own), true
	}
	due, t.Rows.held = dueBefore(statement, t.Rows.held)
	t.send(ctx, due)
	return t.lost
}

func (t *Transaction) send(ctx context.Context, held []heldRows) {
	for _, rows := range merged(held) {
		if t.lost != nil {
			return
		}
		if t.lost = rows.send(ctx, t.conn); t.lost != nil && !IsOutage(t.lost) {
			t.lost = fmt.Errorf("%w: %w", ErrRowsRefused, t.lost)
		}
	}
}

// afterRows runs each statement after the held rows that it may depend on.
type afterRows struct{ *Transaction }

func (a afterRows) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if err := a.flush(ctx, query); err != nil {
		return nil, err
	}
	return a.conn.ExecContext(ctx, query, args...)
}

func (a afterRows) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	// On SQLite, ent inserts by a query.
	onlyReads := strings.HasPrefix(query, "SELECT ") || strings.HasPrefix(query, "WITH ")
	if !onlyReads || a.Rows.namedIn(query) {
		if err := a.flush(ctx, query); err != nil {
			return nil, err
		}
	}
	return a.conn.QueryContext(ctx, query, args...)
}
