package transfer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"entgo.io/ent/dialect/sql/sqlgraph"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// rowEntry is a line of one of plainSheets, with a value for each column.
type rowEntry struct {
	sheet  *sheet
	values []any
}

// tweetRef is a value that is stored as a tweet's sequence number.
type tweetRef uuid.UUID

func decodeRow(s *sheet, text []byte) (any, error) {
	var given map[string]jsontext.Value
	if err := json.Unmarshal(text, &given); err != nil {
		return nil, explain(err)
	}
	entry := rowEntry{sheet: s, values: make([]any, len(s.columns))}
	for i, c := range s.columns {
		var err error
		if entry.values[i], err = c.read(given[c.key]); err != nil {
			return nil, fmt.Errorf("%s: %w", c.key, err)
		}
		delete(given, c.key)
	}
	for key := range given {
		if key != "type" {
			return nil, fmt.Errorf("unknown key %.100q", key)
		}
	}
	return entry, nil
}

var errWrongForm = errors.New("it is missing, or has a value of the wrong type")

// read gives what to store for a value, which is nil if it was left out.
func (c column) read(value jsontext.Value) (any, error) {
	if value == nil && c.nullable {
		return nil, nil
	}
	switch c.form {
	case asNumber:
		return readAs(value, false, func(n int64) any { return n })
	case asLines:
		return readAs(value, true, func(lines []string) any { return database.JoinLines(lines) })
	case asNumbers:
		return readAs(value, false, func([]int64) any { return string(value) })
	case asTweet:
		return readAs(value, true, func(id uuid.UUID) any { return tweetRef(id) })
	case asUUID:
		return readAs(value, false, func(id uuid.UUID) any { return id })
	}
	typed, err := readAs(value, false, func(text string) any { return text })
	if text, _ := typed.(string); text != "" && c.oneOf != "" && !slices.Contains(strings.Fields(c.oneOf), text) {
		return nil, fmt.Errorf("it must be one of %s", c.oneOf)
	}
	return typed, err
}

func readAs[T any](value jsontext.Value, mayLack bool, stored func(T) any) (any, error) {
	var decoded T
	if (value != nil || !mayLack) && json.Unmarshal(value, &decoded) != nil {
		return nil, errWrongForm
	}
	return stored(decoded), nil
}

func (im *loader) loadRows(ctx context.Context, tx *changelog.Tx, entries []rowEntry) (added int, err error) {
	for _, entry := range entries {
		if isNew, err := im.loadRow(ctx, tx, entry); err != nil {
			return 0, err
		} else if isNew {
			added++
		}
		if err := reserve(ctx, tx, entry); err != nil {
			return 0, err
		}
	}
	if added+im.updated > 0 {
		tx.Touch(changelog.Everything) // the topics of these tables are their packages' own
	}
	return added, nil
}

func (im *loader) loadRow(ctx context.Context, tx *changelog.Tx, entry rowEntry) (isNew bool, err error) {
	values := slices.Clone(entry.values)
	var names, identity []string
	var identifying []any
	for i, c := range entry.sheet.columns {
		if id, isRef := values[i].(tweetRef); isRef {
			seq, err := im.Door.Seqs.Get(ctx, cache.Within(tx), uuid.UUID(id))
			if err == nil && seq == 0 && uuid.UUID(id) != uuid.Nil {
				err = noSuchTweet(c.key, uuid.UUID(id))
			}
			if values[i] = seq; err != nil {
				return false, err
			}
		}
		if names = append(names, "`"+c.sql+"`"); c.identifies {
			identity, identifying = append(identity, names[i]+" = ?"), append(identifying, values[i])
		}
	}
	result, err := tx.ExecContext(ctx, fmt.Sprintf(
		"INSERT INTO %s (%s) SELECT ?%s FROM log_heads WHERE NOT EXISTS (SELECT 1 FROM %[1]s stored_row WHERE %[4]s)",
		entry.sheet.from, strings.Join(names, ", "), strings.Repeat(", ?", len(names)-1), strings.Join(identity, " AND ")),
		append(values, identifying...)...)
	if sqlgraph.IsUniqueConstraintError(err) {
		return false, fault.Conflict("id", "another %s is stored in this one's place; import into an empty store", entry.sheet.kind)
	} else if err != nil {
		return false, err
	}
	if inserted, err := result.RowsAffected(); inserted > 0 || err != nil {
		return true, err
	}
	return false, im.compareRow(ctx, tx, entry.sheet, values, strings.Join(identity, " AND "), identifying)
}

// compareRow takes the values to store, and a condition with its arguments that finds the stored row.
func (im *loader) compareRow(
	ctx context.Context, tx *changelog.Tx, s *sheet, values []any, identity string, identifying []any,
) error {
	names := each(s.columns, func(c column) string { return "`" + c.sql + "`" })
	query := fmt.Sprintf("SELECT %s FROM %s WHERE %s", strings.Join(names, ", "), s.from, identity)
	rows, err := tx.QueryContext(ctx, query, identifying...)
	if err != nil {
		return err
	}
	defer rows.Close()
	stored, targets := make([]*string, len(names)), make([]any, len(names))
	for i := range stored {
		targets[i] = &stored[i]
	}
	if rows.Next() {
		err = rows.Scan(targets...)
	}
	if err := errors.Join(err, rows.Err(), rows.Close()); err != nil {
		return err
	}
	d := differenceIn("this %s", s.kind)
	for i, c := range s.columns {
		var was, is any
		if stored[i] != nil {
			was = c.written(*stored[i])
		}
		if values[i] != nil {
			is = c.written(fmt.Sprint(values[i]))
		}
		d.compare(c.key, was, is)
	}
	if s.isFinal {
		d.fixed = d.changes
	}
	return im.settle(d, func() error {
		_, err := tx.ExecContext(ctx, fmt.Sprintf("UPDATE %s SET %s = ? WHERE %s", s.from, strings.Join(names, " = ?, "), identity),
			append(values, identifying...)...)
		return err
	})
}

// reserve moves a table's numbering past the ids that a row holds. Storing a row and deleting it is the one way to do
// so that both databases allow within a transaction.
func reserve(ctx context.Context, tx *changelog.Tx, entry rowEntry) error {
	ids := []int64{0}
	for i, c := range entry.sheet.columns {
		if id, isOne := entry.values[i].(int64); isOne && c.reserved {
			ids = append(ids, id)
		} else if list, isList := entry.values[i].(string); isList && c.reserved {
			var listed []int64
			_ = json.Unmarshal([]byte(list), &listed) // it has been read once already
			ids = append(ids, listed...)
		}
	}
	highest, numbered := slices.Max(ids), entry.sheet.reserves
	if highest == 0 {
		return nil
	}
	if next, err := database.NextID(ctx, tx.Client, numbered.table); next > highest || err != nil {
		return err
	}
	placeholder := fmt.Sprintf("INSERT INTO %s (id, %s) VALUES (%d, %s)", numbered.table, numbered.columns, highest, numbered.values)
	if _, err := tx.ExecContext(ctx, placeholder); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM "+numbered.table+" WHERE id = ?", highest)
	return err
}
