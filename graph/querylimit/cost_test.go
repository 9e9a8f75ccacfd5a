package querylimit

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCost(t *testing.T) {
	type vars = map[string]any
	const (
		byLimit = `query($n: Int) { search(limit: $n) { nodes { id } } }`
		byIDs   = `query($ids: [ID!]!) { tweets(ids: $ids) { id title } }`
	)
	for name, c := range map[string]struct {
		query     string
		variables vars
		want      amount
	}{
		"plain fields":       {`{ __typename me { id userName } }`, nil, 4},
		"weight":             {`{ tweet(id: 1) { content } }`, nil, 1 + 5},
		"interface weight":   {`{ node(id: 1) { content } }`, nil, 1 + 5},
		"list of scalars":    {`{ tweet(id: 1) { hashtags } }`, nil, 2},
		"assumed list":       {`{ tweet(id: 1) { images { url width } } }`, nil, 2 + 10*2},
		"assumed page":       {`{ pinned { nodes { id } } }`, nil, 2 + 10},
		"limited list":       {`{ users(limit: 7) { id userName } }`, nil, 1 + 7*2},
		"only nodes repeat":  {`{ search(limit: 7) { hasNextPage endCursor nodes { id title } } }`, nil, 4 + 7*2},
		"aliased nodes":      {`{ search(limit: 7) { a: nodes { id } b: nodes { id } } }`, nil, 3 + 7*2},
		"rows without nodes": {`{ search(limit: 7) { hasNextPage } }`, nil, 2 + 7},
		"nested pages":       {`{ search(limit: 3) { nodes { replies { nodes { id } } } } }`, nil, 2 + 3*(2+20)},
		"default limit":      {`{ users { id } }`, nil, 1 + 100},
		"null limit":         {`{ search(limit: null) { nodes { id } } }`, nil, 2 + 30},
		"negative limit":     {`{ users(limit: -5) { id } }`, nil, 1 + 1},
		"huge limit":         {`{ users(limit: 9223372036854775807) { id } }`, nil, 1 + 1000},
		"variable":           {byLimit, vars{"n": json.Number("7")}, 2 + 7},
		"digits in a string": {byLimit, vars{"n": "700"}, 2 + 700},
		"unreadable limit":   {byLimit, vars{"n": 7.0}, 2 + 1000},
		"absent variable":    {byLimit, nil, 2 + 30},
		"null variable":      {byLimit, vars{"n": nil}, 2 + 30},
		"variable's default": {`query($n: Int! = 7) { users(limit: $n) { id } }`, nil, 1 + 7},
		"ids":                {`{ tweets(ids: [1, 2, 3]) { id title } }`, nil, 1 + 3*2},
		"lone id":            {`{ tweets(ids: 1) { id title } }`, nil, 1 + 2},
		"ids variable":       {byIDs, vars{"ids": []any{"1", "2", "3"}}, 1 + 3*2},
		"lone id variable":   {byIDs, vars{"ids": "1"}, 1 + 2},
		"ids of a scalar":    {`mutation { markRead(ids: [1, 2, 3]) }`, nil, 1 + 3},
		"page":               {`{ paginateTweets(limit: 7, page: 3) { nodes { id } } }`, nil, 100 + 1 + 7 + 3*7},
		"negative page":      {`{ paginateTweets(limit: 7, page: -3) { nodes { id } } }`, nil, 100 + 1 + 7},
		"saturation":         {`{ tweet(id: 1) {` + nested(8, "replies(limit: 1000) { nodes {", "id", "}}") + `} }`, nil, maxAmount},
		"page too deep":      {`{ paginateTweets(limit: 7, page: 4611686018427387904) { nodes { id } } }`, nil, 100 + 1 + 7 + 10_000},
		"one fragment, two limits": {
			`{ a: search(limit: 2) { ...F } b: search(limit: 50) { ... { ...F } } }
			fragment F on Tweets { endCursor nodes { id } }`, nil, (3 + 2) + (3 + 50),
		},
		"long variable, at each use": {
			`query($v: String) { search(text: $v, limit: 1) { endCursor }
				paginateTweets(limit: 1, filter: {location: $v}) { endCursor } }`,
			vars{"v": strings.Repeat("a", 3<<10)}, (3 + 450) + (102 + 450),
		},
		"long literal":    {`{ tweet(id: "` + strings.Repeat("a", 2<<10) + `") { id } }`, nil, 2 + 300},
		"every type":      {`{ __schema { types { name } } }`, nil, 2 + amount(len(schema.Types))},
		"the widest type": {`{ __type(name: "User") { fields { name } } }`, nil, 2 + 20},
		"doubling fragments": {
			`{ me { ...F0 } } fragment F60 on User { id }` + numbered(60, "fragment F# on User { ...F^ ...F^ }"),
			nil, 1 + 1<<60,
		},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, costOf(t, graphql.RawParams{Query: c.query, Variables: c.variables}))
		})
	}
}

func TestASharedFragmentTakesTheVariablesOfTheOperationThatRuns(t *testing.T) {
	const query = `query A($n: Int) { ...F } query B($n: Int = 1) { ...F }
		fragment F on Query { users(limit: $n) { id } }`
	assert.Equal(t, amount(1+100), costOf(t, graphql.RawParams{Query: query, OperationName: "A"}))
	assert.Equal(t, amount(1+1), costOf(t, graphql.RawParams{Query: query, OperationName: "B"}))
}

func costOf(t *testing.T, params graphql.RawParams) amount {
	t.Helper()
	op, errs := prepare(newBareExecutor(), params)
	require.Empty(t, errs)
	prices, err := newPriceList(schema, weights)
	require.NoError(t, err)
	return prices.cost(op.Operation, op.Variables)
}
