package transfer

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/pharos-server/pharos/internal/platform/database"
)

// form is how a column's value is written in a line.
type form int

const (
	asNumber form = iota
	asText
	asFlag
	// asLines is a list of texts, stored one a line.
	asLines
	// asNumbers is a list of numbers, stored as JSON.
	asNumbers
	// asTweet is a tweet's id, stored as its sequence number or zero.
	asTweet
	asUUID
)

// column is one key of a line.
type column struct {
	key, sql string
	form     form
	// secret keeps it out of a person's own download.
	secret bool
	// identifies says that a stored row with the same values in all such columns is this one.
	identifies bool
	nullable   bool
	// reserved says that it holds ids which no later row may get, even if their own rows are gone.
	reserved bool
	// oneOf, if set, lists its values, with spaces between.
	oneOf string
}

// counter is a table that numbers its rows, with the other columns and values of a row that it will accept.
type counter struct{ table, columns, values string }

// sheet is a type of line that is one row of a query.
type sheet struct {
	kind, from, where, order string
	// owner is the column that says whose a row is. With none, rows are in nobody's own download.
	owner string
	// about, if set, is the column of the tweet that a row tells of. A download leaves out rows about hidden tweets.
	about   string
	columns []column
	// reserves, if set, is the table whose ids the columns marked so hold.
	reserves *counter
	// isFinal keeps an import from updating a row.
	isFinal bool
}

func (x *export) sheets(sheets ...sheet) func(context.Context) error {
	return func(ctx context.Context) error {
		for _, s := range sheets {
			if x.owner == nil || s.owner != "" {
				if err := x.sheet(ctx, s); err != nil {
					return fmt.Errorf("exporting lines of type %s: %w", s.kind, err)
				}
			}
		}
		return nil
	}
}

func (x *export) sheet(ctx context.Context, s sheet) (failure error) {
	var about int64
	values := make([]sql.NullString, len(s.columns))
	selected, targets := []string{cmp.Or(s.about, "0")}, []any{&about}
	for i, c := range s.columns {
		selected, targets = append(selected, c.selected(s.from)), append(targets, &values[i])
	}
	query := fmt.Sprintf("SELECT %s FROM %s WHERE (%s) AND %s ORDER BY %s",
		strings.Join(selected, ", "), s.from, cmp.Or(s.where, "TRUE"), x.owned(s.owner), s.order)
	err := database.EachRow(ctx, x.db, query, targets, func() {
		if x.hidden[about] || failure != nil {
			return
		}
		line := object{}
		for i, c := range s.columns {
			if values[i].Valid && (x.owner == nil || !c.secret) {
				line[c.key] = c.written(values[i].String)
			}
		}
		failure = x.write(s.kind, line)
	})
	return cmp.Or(failure, err)
}

func (c column) selected(table string) string {
	if c.form == asTweet {
		return "(SELECT uuid FROM tweets named WHERE named.id = " + table + "." + c.sql + ")"
	}
	return c.sql
}

func (c column) written(stored string) any {
	switch c.form {
	case asNumber, asNumbers:
		return jsontext.Value(stored)
	case asFlag:
		return stored == "1" || stored == "true"
	case asLines:
		return unlessEmpty(database.SplitLines(stored))
	default:
		return stored
	}
}
