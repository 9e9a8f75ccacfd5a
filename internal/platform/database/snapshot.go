package database

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"

	"entgo.io/ent/dialect"
)

// A batch of rows ends at whichever of these it reaches first.
const (
	batchRows  = 200
	batchBytes = 1 << 20
)

// Layout is what a copy of a database needs besides its rows.
type Layout struct {
	Engine string
	Schema int64
	// LastIDs are the highest that each table has handed out. Those of deleted rows must not be used again.
	LastIDs map[string]int64
}

// Rows are some of a table's.
type Rows struct {
	Table   string
	Columns []string
	Values  [][]any
}

// Snapshot is the database at one moment. It holds up no write.
type Snapshot struct {
	Layout
	*sql.Tx
	tables []string
}

// WithSnapshot fails if the schema changed while read ran, since MySQL's snapshots do not cover that.
func (db *DB) WithSnapshot(ctx context.Context, read func(*Snapshot) error) error {
	tx, err := db.readers.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it wrote nothing
	s := &Snapshot{Layout: Layout{Engine: db.Engine()}, Tx: tx}
	if s.tables, err = db.tables(ctx, tx); err != nil {
		return err
	}
	if s.Schema, err = settledVersion(ctx, tx, s.tables); err != nil {
		return err
	}
	if s.LastIDs, err = db.lastIDs(ctx, tx); err != nil {
		return err
	}
	if db.dialect == dialect.MySQL {
		// By default MySQL hangs up on a reader that pauses for a minute, as one that writes to a pipe may.
		if err := execAll(ctx, tx, "SET SESSION net_write_timeout = 3600, max_execution_time = 0"); err != nil {
			return err
		}
	}
	if err := read(s); err != nil {
		return err
	}
	if after, err := schemaVersion(ctx, db.readers, s.tables); after == s.Schema || err != nil {
		return err
	}
	return errMigrating
}

var errMigrating = errors.New("a migration is under way or was interrupted: try again once a server has finished it")

func settledVersion(ctx context.Context, from querier, tables []string) (int64, error) {
	if slices.Contains(tables, restoreMarker) {
		return 0, errUnfinishedRestore
	}
	if !slices.Contains(tables, versionTable) {
		return 0, errors.New("the database holds no Pharos data")
	}
	finished, err := schemaVersion(ctx, from, []string{versionTable})
	if err != nil {
		return 0, err
	}
	begun, err := schemaVersion(ctx, from, tables)
	if err == nil && (begun != finished || finished == 0) {
		return 0, errMigrating
	}
	return finished, err
}

func (db *DB) lastIDs(ctx context.Context, tx *sql.Tx) (map[string]int64, error) {
	query := "SELECT name, seq FROM sqlite_sequence"
	if db.dialect == dialect.MySQL {
		// Otherwise the figures may be a day old.
		if err := execAll(ctx, tx, "SET SESSION information_schema_stats_expiry = 0"); err != nil {
			return nil, err
		}
		query = "SELECT table_name, auto_increment - 1 FROM information_schema.tables " +
			"WHERE table_schema = DATABASE() AND auto_increment > 1"
	}
	rows, err := tx.QueryContext(ctx, query)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	ids := map[string]int64{}
	for rows.Next() {
		var table string
		var id int64
		if err := rows.Scan(&table, &id); err != nil {
			return nil, err
		}
		ids[table] = id
	}
	delete(ids, versionTable)
	return ids, rows.Err()
}

func isBookkeeping(table string) bool {
	return table == versionTable || table == progressTable || table == restoreMarker
}

// EachBatch gives all the rows of all the tables.
func (s *Snapshot) EachBatch(ctx context.Context, visit func(Rows) error) error {
	for _, table := range s.tables {
		if !isBookkeeping(table) {
			if err := s.readTable(ctx, table, visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Snapshot) readTable(ctx context.Context, table string, visit func(Rows) error) error {
	rows, err := s.QueryContext(ctx, "SELECT * FROM "+quote(table))
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	batch, size := Rows{Table: table}, 0
	for _, t := range types {
		batch.Columns = append(batch.Columns, t.Name())
	}
	targets := make([]any, len(types))
	for rows.Next() {
		values := make([]any, len(types))
		for i := range values {
			targets[i] = &values[i]
		}
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		for i, value := range values {
			switch value := value.(type) {
			case string:
				size += len(value)
			case []byte:
				// MySQL's driver gives text as bytes, which a JSON column would not take back.
				if size += len(value); s.Engine == "MySQL" && !strings.HasSuffix(types[i].DatabaseTypeName(), "BLOB") {
					values[i] = string(value)
				}
			}
		}
		if batch.Values = append(batch.Values, values); len(batch.Values) == batchRows || size >= batchBytes {
			if err := visit(batch); err != nil {
				return err
			}
			batch.Values, size = nil, 0
		}
	}
	if err := rows.Err(); len(batch.Values) == 0 || err != nil {
		return err
	}
	return visit(batch)
}

func quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }
