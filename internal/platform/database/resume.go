package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/pressly/goose/v3"
)

// progressTable has a row while a migration is under way on MySQL, which commits each change of schema by itself.
// The row counts the statements that were begun: all but the last are done.
const progressTable = "migration_progress"

var (
	comments      = regexp.MustCompile(`(?m)^--.*$`)
	statementEnd  = regexp.MustCompile(`(?m);\s*$`)
	changesSchema = regexp.MustCompile(`(?i)^(CREATE|ALTER|DROP|RENAME)\s`)

	// doneAlready are MySQL's errors for a table, column, index or constraint that is there already, or gone already.
	doneAlready = []uint16{1050, 1051, 1054, 1060, 1061, 1091, 1146, 1176, 1826, 3821, 3822, 3940}
)

// resumableMigrations are MySQL's files, in a form that goes on from wherever a process was killed.
func resumableMigrations(files fs.FS) ([]*goose.Migration, error) {
	names, err := fs.Glob(files, "mysql/*.sql")
	if err != nil {
		return nil, err
	}
	steps := make([]*goose.Migration, len(names))
	for i, name := range names {
		version, err := goose.NumericComponent(name)
		if err != nil {
			return nil, err
		}
		steps[i] = goose.NewGoMigration(version, &goose.GoFunc{RunTx: func(ctx context.Context, tx *sql.Tx) error {
			script, err := fs.ReadFile(files, name)
			if err != nil {
				return err
			}
			return resume(ctx, tx, version, statementsOf(string(script)))
		}}, nil)
	}
	return steps, nil
}

// statementsOf takes a semicolon at the end of a line for the end of a statement, as goose does.
func statementsOf(script string) (statements []string) {
	up, _, _ := strings.Cut(script, "-- +goose Down")
	for _, statement := range statementEnd.Split(comments.ReplaceAllString(up, ""), -1) {
		if statement = strings.TrimSpace(statement); statement != "" {
			statements = append(statements, statement)
		}
	}
	return statements
}

func resume(ctx context.Context, tx *sql.Tx, version int64, statements []string) error {
	err := execAll(ctx, tx,
		"CREATE TABLE IF NOT EXISTS "+progressTable+" (version_id bigint PRIMARY KEY, begun int NOT NULL)")
	if err != nil {
		return err
	}
	counts, err := column[int](ctx, tx, "SELECT COALESCE(MAX(begun), 0) FROM "+progressTable+" WHERE version_id = ?", version)
	if err != nil {
		return err
	}
	record := func(begun int) string {
		return fmt.Sprintf("REPLACE INTO %s VALUES (%d, %d)", progressTable, version, begun)
	}
	for i, statement := range statements {
		// A change of rows commits together with its count. A change of schema commits the count first, and then
		// happens wholly or not at all, so only a second try can tell which.
		inDoubt := i == counts[0]-1 && changesSchema.MatchString(statement)
		if i < counts[0] && !inDoubt {
			continue
		}
		err := execAll(ctx, tx, "BEGIN", record(i+1), statement)
		refusal, refused := errors.AsType[*mysql.MySQLError](err)
		if refused && inDoubt && slices.Contains(doneAlready, refusal.Number) {
			continue
		}
		if refused && !inDoubt {
			// It must not pass for done at the next start.
			err = errors.Join(err, execAll(ctx, tx, "ROLLBACK", record(i)))
		}
		if err != nil {
			return fmt.Errorf("statement %d: %w", i+1, err)
		}
	}
	// goose records the version in this last transaction.
	return execAll(ctx, tx, "BEGIN", "DELETE FROM "+progressTable)
}

type execer interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
}

func execAll(ctx context.Context, on execer, statements ...string) error {
	for _, statement := range statements {
		if _, err := on.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
