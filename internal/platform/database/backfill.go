package database

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
)

// backfill is a migration in Go, for values that SQL cannot compute. It walks a table in chunks, and commits each.
type backfill struct {
	// after is the NAME that was given to `make migration`. Backfills of one migration run right after it, in order.
	after string
	// table has a column id, of positive numbers.
	table string
	// fill deals with the rows whose ids are from first to last, which are at most ChunkSize. After a crash it is given
	// the same rows again. It uses plain SQL, since ent's code describes the newest schema rather than this one.
	fill func(ctx context.Context, tx *sql.Tx, first, last int64) error
}

// backfillMigrations numbers each backfill from the file that it follows, as the two dialects' versions may differ.
func backfillMigrations(files fs.FS, folder string, all []backfill) ([]*goose.Migration, error) {
	names, err := fs.Glob(files, folder+"/*.sql")
	if err != nil {
		return nil, err
	}
	steps, taken := make([]*goose.Migration, len(all)), map[string]int64{}
	for i, b := range all {
		at := slices.IndexFunc(names, func(name string) bool {
			_, rest, _ := strings.Cut(name, "_")
			return rest == b.after+".sql"
		})
		if at < 0 {
			return nil, fmt.Errorf("a backfill follows the migration %q, which is not in %s", b.after, folder)
		}
		version, err := goose.NumericComponent(names[at])
		if err != nil {
			return nil, err
		}
		taken[b.after]++
		steps[i] = goose.NewGoMigration(version+taken[b.after], &goose.GoFunc{RunTx: b.run}, nil)
	}
	return steps, nil
}

// run commits by statement, because on MySQL the transaction has the only connection, which holds the lock. goose
// records the version in the last transaction, so a backfill that was cut short is begun again.
func (b backfill) run(ctx context.Context, tx *sql.Tx) error {
	next := fmt.Sprintf("SELECT id FROM %s WHERE id > ? ORDER BY id LIMIT %d", quote(b.table), ChunkSize)
	for last := int64(0); ; {
		ids, err := column[int64](ctx, tx, next, last)
		if len(ids) == 0 || err != nil {
			return err
		}
		last = ids[len(ids)-1]
		if err := b.fill(ctx, tx, ids[0], last); err != nil {
			return fmt.Errorf("filling in %s %d to %d: %w", b.table, ids[0], last, err)
		}
		if err := execAll(ctx, tx, "COMMIT", "BEGIN"); err != nil {
			return err
		}
	}
}
