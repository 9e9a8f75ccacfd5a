package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"entgo.io/ent/dialect"
	"github.com/pressly/goose/v3"
)

const (
	schemaLock   = "migrations"
	versionTable = "goose_db_version"
	latest       = math.MaxInt64
)

// querier is a pool, a connection or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// migrator changes the schema. It holds a lock, so that processes that start together do so one after another.
type migrator struct {
	db    *DB
	pool  *sql.DB
	goose *goose.Provider
}

func (db *DB) migrate(ctx context.Context, files fs.FS, fills ...backfill) error {
	return db.withMigrator(ctx, files, fills, func(m migrator) error {
		tables, err := db.tables(ctx, m.pool)
		if err != nil {
			return err
		}
		if slices.Contains(tables, restoreMarker) {
			return errUnfinishedRestore
		}
		version, err := schemaVersion(ctx, m.pool, tables)
		if err != nil {
			return err
		}
		if err := m.requireKnown("database", version); err != nil {
			return err
		}
		if slices.Contains(tables, versionTable) && db.dialect == dialect.MySQL {
			// goose makes its table and then its first row, and refuses a table that a crash has left without one.
			_, err := m.pool.ExecContext(ctx, "INSERT INTO "+versionTable+" (version_id, is_applied) "+
				"SELECT 0, TRUE WHERE NOT EXISTS (SELECT 1 FROM "+versionTable+")")
			if err != nil {
				return err
			}
		}
		return m.upTo(ctx, latest)
	})
}

func (db *DB) withMigrator(ctx context.Context, files fs.FS, fills []backfill, run func(migrator) error) error {
	m := migrator{db: db}
	inGo, err := backfillMigrations(files, strings.ToLower(db.Engine()), fills)
	if err != nil {
		return err
	}
	if db.dialect == dialect.MySQL {
		if m.pool, err = db.lockedPool(schemaLock, true); err != nil {
			return err
		}
		defer m.pool.Close()
		steps, err := resumableMigrations(files)
		if err != nil {
			return err
		}
		steps = append(steps, inGo...)
		if m.goose, err = goose.NewProvider(goose.DialectMySQL, m.pool, nil, goose.WithGoMigrations(steps...)); err != nil {
			return err
		}
		return run(m)
	}
	return db.holdFile(ctx, schemaLock, true, func(context.Context) error {
		// SQLite alters a table by copying and dropping it, which with foreign keys on would delete what refers to it.
		// A migration cannot turn them off itself, since that pragma does nothing within a transaction.
		if m.pool, err = sql.Open("sqlite", db.sqliteDSN("immediate", "foreign_keys(0)")); err != nil {
			return err
		}
		defer m.pool.Close()
		folder, err := fs.Sub(files, "sqlite")
		if err != nil {
			return err
		}
		if m.goose, err = goose.NewProvider(goose.DialectSQLite3, m.pool, folder, goose.WithGoMigrations(inGo...)); err != nil {
			return err
		}
		return run(m)
	})
}

func (m migrator) upTo(ctx context.Context, version int64) error {
	_, err := m.goose.UpTo(ctx, version)
	return err
}

// requireKnown refuses the schema of a database or a backup, unless this binary can bring it up to date.
func (m migrator) requireKnown(what string, version int64) error {
	sources := m.goose.ListSources()
	newest := sources[len(sources)-1].Version
	switch {
	case version > newest:
		return fmt.Errorf("the %s has schema %d, and this Pharos knows only up to %d: run a newer Pharos", what, version, newest)
	case version != 0 && !slices.ContainsFunc(sources, func(s *goose.Source) bool { return s.Version == version }):
		return fmt.Errorf("the %s has schema %d, from an unreleased build, which cannot be migrated to this Pharos's %d: "+
			"export it with that build, and import it with this one", what, version, newest)
	}
	return nil
}

// schemaVersion is that of the last migration that was begun, or zero.
func schemaVersion(ctx context.Context, from querier, tables []string) (version int64, err error) {
	for _, table := range []string{versionTable, progressTable} {
		if slices.Contains(tables, table) {
			found, err := column[int64](ctx, from, "SELECT COALESCE(MAX(version_id), 0) FROM "+table)
			if err != nil {
				return 0, err
			}
			version = max(version, found[0])
		}
	}
	return version, nil
}

func (db *DB) tables(ctx context.Context, from querier) ([]string, error) {
	if db.dialect == dialect.MySQL {
		return column[string](ctx, from, "SHOW TABLES")
	}
	return column[string](ctx, from, "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY 1")
}

func column[T any](ctx context.Context, from querier, query string, args ...any) (values []T, err error) {
	rows, err := from.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var value T
		err = errors.Join(err, rows.Scan(&value))
		values = append(values, value)
	}
	return values, errors.Join(err, rows.Err())
}
