package database

import (
	"context"
	"slices"
	"strings"

	entsql "entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent/migrate"
)

// maxValues is about the most placeholders in one statement. SQLite's driver binds more than that slowly.
const maxValues = 4000

// NewRows holds a transaction's new rows back until something depends on them, so that the writes that share a commit
// share one statement for each table too. A table is given as "name (column, column)".
type NewRows struct{ held []heldRows }

type heldRows struct {
	verb, table string
	tuples      []string
	// values fill the tuples' placeholders, the same number in each.
	values []any
}

// Insert adds rows made by Tuple.
func (r *NewRows) Insert(table string, tuples []string) { r.hold("INSERT", table, tuples, nil) }

// Replace is Insert for rows that take the place of any with the same key.
func (r *NewRows) Replace(table string, tuples []string) { r.hold("REPLACE", table, tuples, nil) }

// InsertValues is Insert for rows that hold text. It takes the values of one row after another, which must not change.
func (r *NewRows) InsertValues(table string, values ...any) {
	r.hold("INSERT", table, placeholders(table, values), values)
}

// ReplaceValues is Replace for rows that hold text.
func (r *NewRows) ReplaceValues(table string, values ...any) {
	r.hold("REPLACE", table, placeholders(table, values), values)
}

func placeholders(table string, values []any) []string {
	width := strings.Count(table, ",") + 1
	return slices.Repeat([]string{"(?" + strings.Repeat(",?", width-1) + ")"}, len(values)/width)
}

func (r *NewRows) hold(verb, table string, tuples []string, values []any) {
	if len(tuples) > 0 {
		r.held = append(r.held, heldRows{verb, table, tuples, values})
	}
}

func (h heldRows) name() string {
	name, _, _ := strings.Cut(h.table, " ")
	return name
}

// namedIn reports whether a query may read a table for which rows are held.
func (r *NewRows) namedIn(query string) bool {
	return slices.ContainsFunc(r.held, func(h heldRows) bool { return strings.Contains(query, h.name()) })
}

// hasForeignKey holds the tables at either end of one. A statement can depend on their rows without naming them.
var hasForeignKey = func() map[string]bool {
	tables := map[string]bool{}
	for _, table := range migrate.Tables {
		for _, key := range table.ForeignKeys {
			tables[table.Name], tables[key.RefTable.Name] = true, true
		}
	}
	return tables
}()

// dueBefore parts the rows that a statement may depend on from those that can wait.
func dueBefore(statement string, held []heldRows) (due, waiting []heldRows) {
	for _, h := range held {
		if hasForeignKey[h.name()] || strings.Contains(statement, h.name()) {
			due = append(due, h)
		} else {
			waiting = append(waiting, h)
		}
	}
	return due, waiting
}

// merged joins rows to the last before them in the same table, if those are written alike.
func merged(held []heldRows) (joined []heldRows) {
	last := map[string]int{}
	for _, h := range held {
		n, seen := last[h.name()]
		if !seen || joined[n].verb != h.verb || joined[n].table != h.table || (joined[n].values == nil) != (h.values == nil) {
			h.tuples, h.values = slices.Clip(h.tuples), slices.Clip(h.values)
			last[h.name()], joined = len(joined), append(joined, h)
			continue
		}
		joined[n].tuples, joined[n].values = append(joined[n].tuples, h.tuples...), append(joined[n].values, h.values...)
	}
	return joined
}

func (h heldRows) send(ctx context.Context, to entsql.ExecQuerier) error {
	width, values := len(h.values)/len(h.tuples), h.values
	for tuples := range slices.Chunk(h.tuples, min(ChunkSize, maxValues/max(width, 1))) {
		statement := h.verb + " INTO " + h.table + " VALUES " + strings.Join(tuples, ",")
		if _, err := to.ExecContext(ctx, statement, values[:width*len(tuples)]...); err != nil {
			return err
		}
		values = values[width*len(tuples):]
	}
	return nil
}
