package database

import (
	"context"
	"fmt"
	"strings"

	"entgo.io/ent/dialect"
)

// Keyed asks for the rows of a table that have one of some keys.
type Keyed struct {
	Table, Select string
	// Key names the columns of an index, as "user_id, tweet_id", and Tuples are their values, such as Tuple makes.
	Key    string
	Tuples []string
}

// EachKeyed is EachRow for keys of several columns. MySQL takes three times as long over a chain of ORs.
func (t *Transaction) EachKeyed(ctx context.Context, k Keyed, columns []any, visit func()) error {
	row := ""
	if t.dialect == dialect.MySQL {
		row = "ROW"
	}
	wanted := "wanted_" + strings.ReplaceAll(k.Key, ", ", ", wanted_")
	return InChunks(k.Tuples, func(tuples []string) error {
		query := fmt.Sprintf("WITH wanted (%s) AS (VALUES %s) SELECT %s FROM wanted CROSS JOIN %s ON (%s) = (%[1]s)",
			wanted, row+strings.Join(tuples, ","+row), k.Select, k.Table, k.Key)
		return EachRow(ctx, t.Client, query, columns, visit)
	})
}
