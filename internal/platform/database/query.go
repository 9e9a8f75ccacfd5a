package database

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/pharos-server/pharos/ent"
)

// ChunkSize is the most keys or rows that one statement should name.
const ChunkSize = 1000

// MaxTerms is the most scans in one UNION, or conditions in one chain of ORs: SQLite allows only some hundreds.
const MaxTerms = 200

// InChunks calls run with at most ChunkSize items at a time.
func InChunks[T any](items []T, run func(chunk []T) error) error {
	for chunk := range slices.Chunk(items, ChunkSize) {
		if err := run(chunk); err != nil {
			return err
		}
	}
	return nil
}

// EachRow runs a query that ent cannot express, scanning each row into columns and then calling visit.
func EachRow(ctx context.Context, db *ent.Client, query string, columns []any, visit func()) error {
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		visit()
	}
	return rows.Err()
}

// IDs runs a query for one column of whole numbers.
func IDs(ctx context.Context, db *ent.Client, query string) ([]int64, error) {
	var ids []int64
	var id int64
	err := EachRow(ctx, db, query, []any{&id}, func() { ids = append(ids, id) })
	return ids, err
}

// Tuple writes whole numbers as SQL: (1,2,3).
func Tuple[N ~int64](numbers ...N) string {
	var sql strings.Builder
	sql.WriteByte('(')
	for i, number := range numbers {
		if i > 0 {
			sql.WriteByte(',')
		}
		sql.WriteString(strconv.FormatInt(int64(number), 10))
	}
	sql.WriteByte(')')
	return sql.String()
}

// Nullable stores an id of zero as NULL.
func Nullable(id int64) *int64 {
	if id == 0 {
		return nil
	}
	return &id
}

// PairConditions gives SQL conditions that between them match the pairs that a map of first to second columns holds.
func PairConditions(first, second string, pairs map[int64][]int64) []string {
	var terms, conditions []string
	for key, values := range pairs {
		terms = append(terms, first+" = "+strconv.FormatInt(key, 10)+" AND "+second+" IN "+Tuple(values...))
	}
	for chunk := range slices.Chunk(terms, MaxTerms) {
		conditions = append(conditions, strings.Join(chunk, " OR "))
	}
	return conditions
}

// Edges gives a loader that reads a join table from one side, with the other side's ids in ascending order.
func Edges(table, from, to string) func(context.Context, *ent.Client, []int64) (map[int64][]int64, error) {
	return func(ctx context.Context, db *ent.Client, keys []int64) (map[int64][]int64, error) {
		found := map[int64][]int64{}
		var key, id int64
		query := "SELECT " + from + ", " + to + " FROM " + table + " WHERE " + from + " IN " + Tuple(keys...) + " ORDER BY 1, 2"
		err := EachRow(ctx, db, query, []any{&key, &id}, func() { found[key] = append(found[key], id) })
		return found, err
	}
}

// AppendEdges adds the rows that join one id to each of several.
func AppendEdges(rows []string, from int64, to []int64) []string {
	for _, id := range to {
		rows = append(rows, Tuple(from, id))
	}
	return rows
}

// NextID is the id after the highest in a table. Unlike auto-increment, it leaves no gap after a refused write. It
// is safe only within a write, and for tables whose rows are never deleted.
func NextID(ctx context.Context, db *ent.Client, table string) (int64, error) {
	var next int64
	err := EachRow(ctx, db, "SELECT COALESCE(MAX(id), 0) + 1 FROM `"+table+"`", []any{&next}, func() {})
	return next, err
}

// SetOrClear updates an optional column, given the two methods of an ent builder.
func SetOrClear[V, Builder any](value *V, set func(V) Builder, unset func() Builder) {
	if value == nil {
		unset()
	} else {
		set(*value)
	}
}

// JoinLines gives the stored form of one-line texts, such as hashtags.
func JoinLines(lines []string) string { return strings.Join(lines, "\n") }

// SplitLines undoes JoinLines.
func SplitLines(stored string) []string {
	if stored == "" {
		return nil
	}
	return strings.Split(stored, "\n")
}
