package querylimit

import (
	"encoding/json"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
)

// FuzzCost holds that a query which is let through costs at least the fields of its fullest answer, and keeps to the
// depth, by a count that writes out every fragment. A refusal is short, and the cache changes no verdict.
func FuzzCost(f *testing.F) {
	for _, query := range []string{
		ordinaryQuery,
		`query($n: Int = 7) { a: search(limit: $n) { ...F } pinned { ...F } } fragment F on Tweets { nodes { id } n: nodes { id } }`,
		`query($n: Int! = 900) { users(limit: $n) { id } tweets(ids: [1, 2]) { ... on Node { id } replies { nodes { id } } } }`,
		`mutation { markRead(ids: 1) login(login: "a", password: """b""") @skip(if: true) }`,
		`{ ...A } fragment A on Query { ...B } fragment B on Query { ...A }`,
	} {
		f.Add(query, int16(50))
	}
	exec := newExecutor()
	prices, err := newPriceList(schema, weights)
	require.NoError(f, err)
	f.Fuzz(func(t *testing.T, query string, n int16) {
		number, _ := json.Marshal(n)
		params := graphql.RawParams{Query: query, Variables: map[string]any{"n": json.Number(number)}}
		op, errs := prepare(exec, params)
		_, again := prepare(exec, params)
		require.Len(t, again, len(errs))
		if len(errs) > 0 {
			require.LessOrEqual(t, len(errs), MaxErrors+1)
			return
		}
		fields, depth := fullestAnswer(op.Operation.SelectionSet, op.Variables, 0)
		cost := prices.cost(op.Operation, op.Variables)
		require.LessOrEqual(t, fields, float64(cost))
		require.LessOrEqual(t, cost, amount(MaxCost))
		require.LessOrEqual(t, depth, MaxDepth)
	})
}

// fullestAnswer takes every limit to be filled, and any other list to hold one item.
func fullestAnswer(set ast.SelectionSet, variables map[string]any, pageLength float64) (fields float64, depth int) {
	for _, selection := range set {
		var more float64
		var deep int
		switch s := selection.(type) {
		case *ast.InlineFragment:
			more, deep = fullestAnswer(s.SelectionSet, variables, pageLength)
		case *ast.FragmentSpread:
			more, deep = fullestAnswer(s.Definition.SelectionSet, variables, pageLength)
		case *ast.Field:
			rows := rowsAskedFor(s, variables)
			more, deep = fullestAnswer(s.SelectionSet, variables, rows)
			if s.Name == "nodes" {
				more *= pageLength
			} else if s.Definition.Type.Elem != nil {
				more *= rows
			}
			more, deep = more+1, deep+1
		}
		fields, depth = fields+more, max(depth, deep)
	}
	return fields, depth
}

// rowsAskedFor reads the arguments as the resolver gets them.
func rowsAskedFor(field *ast.Field, variables map[string]any) float64 {
	if field.Definition.Arguments.ForName("limit") == nil && field.Definition.Arguments.ForName("ids") == nil {
		return 1
	}
	arguments := field.ArgumentMap(variables)
	if ids, listed := arguments["ids"].([]any); listed {
		return float64(len(ids))
	}
	if limit, err := graphql.UnmarshalInt(arguments["limit"]); err == nil && limit >= 1 && limit <= MaxLimit {
		return float64(limit)
	}
	return 1
}
