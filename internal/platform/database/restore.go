package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"entgo.io/ent/dialect"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/migrations"
)

const (
	// restoreMarker is a table that exists from the first step of a restore until its last.
	restoreMarker = "unfinished_restore"
	// batchesPerCommit spares the disk most of its flushes.
	batchesPerCommit = 50
)

var errUnfinishedRestore = errors.New("a restore into it did not finish: run `pharos restore` again")

// Restore fills an empty database. Until Finish has returned, no server opens it.
type Restore struct {
	migrator
	layout  Layout
	tables  []string
	tx      *sql.Tx
	batches int
}

// WithRestore checks that a copy with this layout may go into the database, and changes nothing until Begin.
func (db *DB) WithRestore(ctx context.Context, layout Layout, fill func(*Restore) error) error {
	if layout.Engine != db.Engine() {
		return fmt.Errorf("the backup is of %s, and the settings name %s: `pharos export` and `import` move data between them",
			layout.Engine, db.Engine())
	}
	if db.dialect == dialect.MySQL {
		// The connection waits for the backup's source and for the image store, and tables come in any order.
		db.upkeep.Params["wait_timeout"] = "3600"
		db.upkeep.Params["foreign_key_checks"] = "0"
	}
	return db.withMigrator(ctx, migrations.Files, backfills, func(m migrator) (err error) {
		if err := m.requireKnown("backup", layout.Schema); err != nil {
			return err
		}
		r := &Restore{migrator: m, layout: layout}
		if r.tables, err = db.tables(ctx, m.pool); err != nil {
			return err
		}
		if len(r.tables) > 0 && !slices.Contains(r.tables, restoreMarker) {
			return fmt.Errorf("the %s database is not empty, and a restore overwrites nothing: "+
				"name a new data directory, or a new MySQL database", db.Engine())
		}
		defer func() {
			if r.tx != nil {
				_ = r.tx.Rollback() // the restore has failed already
			}
		}()
		return fill(r)
	})
}

// Begin makes the tables as they were when the copy was taken.
func (r *Restore) Begin(ctx context.Context) error {
	statements := []string{"CREATE TABLE IF NOT EXISTS " + restoreMarker + " (id bigint PRIMARY KEY)"}
	for _, table := range r.tables {
		if table != restoreMarker {
			statements = append(statements, "DROP TABLE "+quote(table))
		}
	}
	if err := execAll(ctx, r.pool, statements...); err != nil {
		return err
	}
	return r.upTo(ctx, r.layout.Schema)
}

// Insert adds rows.
func (r *Restore) Insert(ctx context.Context, rows Rows) (err error) {
	if len(rows.Columns) == 0 || len(rows.Values) == 0 {
		return fmt.Errorf("a batch of %s is empty", rows.Table)
	}
	if r.tx == nil {
		if r.tx, err = r.pool.BeginTx(ctx, nil); err != nil {
			return err
		}
	}
	columns := make([]string, len(rows.Columns))
	for i, name := range rows.Columns {
		columns[i] = quote(name)
	}
	tuple := ",(?" + strings.Repeat(",?", len(columns)-1) + ")"
	// A migration may have put rows there, whose place the copy's take.
	statement := fmt.Sprintf("REPLACE INTO %s (%s) VALUES %s",
		quote(rows.Table), strings.Join(columns, ","), strings.Repeat(tuple, len(rows.Values))[1:])
	if _, err := r.tx.ExecContext(ctx, statement, slices.Concat(rows.Values...)...); err != nil {
		return fmt.Errorf("filling %s: %w", rows.Table, err)
	}
	if r.batches++; r.batches%batchesPerCommit == 0 {
		return r.commit()
	}
	return nil
}

// KeepAlive is for long work between the last Insert and Finish, during which MySQL would hang up.
func (r *Restore) KeepAlive(ctx context.Context) error {
	if err := r.commit(); err != nil {
		return err
	}
	return r.pool.PingContext(ctx)
}

func (r *Restore) commit() error {
	tx := r.tx
	if r.tx = nil; tx == nil {
		return nil
	}
	return tx.Commit()
}

// skipIDs has a table hand out only ids above last.
func (r *Restore) skipIDs(ctx context.Context, table string, last int64) error {
	if r.db.dialect == dialect.MySQL {
		return execAll(ctx, r.pool, fmt.Sprintf("ALTER TABLE %s AUTO_INCREMENT = %d", quote(table), last+1))
	}
	if _, err := r.pool.ExecContext(ctx, "DELETE FROM sqlite_sequence WHERE name = ?", table); err != nil {
		return err
	}
	_, err := r.pool.ExecContext(ctx, "INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", table, last)
	return err
}

// Finish migrates the rows to the present schema, lets amend change them, and opens the database to servers.
func (r *Restore) Finish(ctx context.Context, amend func(context.Context, *ent.Client) error) error {
	if err := r.commit(); err != nil {
		return err
	}
	for table, last := range r.layout.LastIDs {
		if err := r.skipIDs(ctx, table, last); err != nil {
			return err
		}
	}
	if err := r.upTo(ctx, latest); err != nil {
		return err
	}
	if err := amend(ctx, r.db.client(r.pool)); err != nil {
		return err
	}
	return execAll(ctx, r.pool, "DROP TABLE "+restoreMarker)
}
