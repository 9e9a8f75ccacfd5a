package querylimit

import (
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
)

type hostileQuery struct {
	name, query string
	// refusal is part of the first error, or empty if the query is valid and within the limits.
	refusal string
}

// hostileQueries each fit in a request, and aim at one stage before execution. Many stay just within the limits.
func hostileQueries() []hostileQuery {
	repeat := strings.Repeat
	longName, longText := repeat("x", 120), `"`+repeat("é", 450_000)+`"`
	doubling := func(n int, on, body, last string) string {
		return numbered(n, "fragment F# on "+on+" {"+body+"}") + last
	}
	return []hostileQuery{
		{"open braces", repeat("{a", 500_000), "tokens"},
		{"comments", repeat("#\n", 500_000), "tokens"},
		{"commas", repeat(",", 1_000_000) + "{ me { id } }", ""},
		{"block string", `{ search(text: """` + repeat(" \n", 500_000) + `""") { endCursor } }`, ""},
		{"deep value", `{ tweet(id: ` + nested(900, "[", longText, "]") + `) { id } }`, "nests brackets"},
		{"deep type", `query($v: ` + nested(900, "[", "ID", "]!") + `) { me { id } }`, "nests brackets"},
		{"nested long value", `{ tweet(id: ` + nested(38, "[", longText, "]") + `) { id } }`, "ID cannot"},
		{"long name", `{` + repeat("x", 1_000_000) + `}`, "characters"},
		{"long enum", `{ paginateTweets(filter: {category: ` + longText + `}) { endCursor } }`, "Enum"},
		{"unknown fields", `{ tweet(id: 1) {` + numbered(7000, longName+"#") + `} }`, "Cannot query"},
		{"unknown types", `{` + numbered(2400, "... on "+longName+"# { id }") + `}`, "type"},
		{"unknown fragment types", `{ me { id } }` + numbered(2000, "fragment F# on "+longName+"# { id }"), "type"},
		{"unknown arguments", `{ search(` + numbered(4900, longName+"#: 1") + `) { endCursor } }`, "argument"},
		{"unknown inputs", `mutation { setPermissions(input: {` + numbered(4900, longName+"#: 1") + `}) }`, "defined"},
		{"directives", `{ me ` + repeat("@a ", 7000) + `{ id } }`, "directive"},
		{"variables", `query(` + numbered(2100, "$"+longName+"#: ID!") + `) { tweets(ids: [` +
			numbered(2100, "$"+longName+"#") + `]) { id } }`, "must be defined"},
		{"repeated field", `{ me {` + repeat("id ", 14_000) + `} }`, ""},
		{"repeated object", `{` + repeat("me { id } ", 3700) + `}`, ""},
		{"late conflict", `{` + repeat("me { id } ", 3700) + `me { id: userName } }`, "conflict"},
		{"conflicting lists", `{` + numbered(200, "tweets(ids: ["+repeat("1 ", 60)+"#]) { id }") + `}`, "conflict"},
		{"equal objects, late conflict", `mutation {` +
			repeat("setPermissions(input: {viewUsers: ["+repeat("1 ", 25)+"]}) ", 400) + `setPermissions: __typename }`,
			"conflict"},
		{"many fragments", `{ me {` + numbered(1600, "...F#") + `} }` +
			numbered(1600, "fragment F# on User { id }"), ""},
		{"long chain", `{ me { ...F0 } }` + doubling(1800, "User", "...F^", "fragment F1800 on User { id }"), "parts"},
		{"short chain", `{ me { ...F0 } }` + doubling(160, "User", "...F^", "fragment F160 on User { id }"), ""},
		{"long cycle", `{ me { ...F0 } }` + doubling(1800, "User", "...F^", "fragment F1800 on User { ...F0 }"),
			"within itself"},
		{"doubling spreads", `{ me { ...F0 } }` + doubling(99, "User", "...F^ ...F^", "fragment F99 on User { id }"),
			"at least 18446744073709551615 parts"},
		{"doubling merges", `{ tweet(id: 1) { ...F0 } }` +
			doubling(17, "Tweet", "parent { ...F^ } parent { ...F^ }", "fragment F17 on Tweet { id }"), "parts"},
		{"doubling aliases", `{ tweet(id: 1) { ...F0 } }` +
			doubling(25, "Tweet", "a: parent { ...F^ } b: parent { ...F^ }", "fragment F25 on Tweet { id }"), "deep"},
		{"revisited fragment", numbered(1000, "query Q# { ...F }") +
			`fragment F on Query { me {` + repeat("id ", 8000) + `} }`, "parts"},
		{"revisited literal", numbered(1000, "query Q# { ...F }") +
			`fragment F on Query { users(limit: ` + longText + `) { id } }`, "parts"},
		{"recollected aliases", `{` + nested(38, "... {", numbered(1000, "a#: __typename"), "}") + `}`, "parts"},
		{"nested pages", `{ tweet(id: 1) {` + nested(9, "replies(limit: 1000) { nodes {", "id", "} }") + `} }`,
			"costs"},
		{"password guesses", `mutation {` + numbered(5, `a#: login(login: "a", password: "#")`) + `}`, "costs"},
		{"recursive introspection", `{ __schema { types {` + nested(3, "fields { type {", "name", "} }") + `} } }`,
			"introspection depth"},
		{"wide introspection", `{ __schema { types { fields { type { fields {` + numbered(20, "a#: description") +
			`} } } } } }`, "costs"},
		{"repeated introspection", `{` + numbered(300, "a#: __schema { types { fields { name } } }") + `}`, "costs"},
	}
}

func TestHostileQueriesGetShortAnswers(t *testing.T) {
	for _, c := range hostileQueries() {
		t.Run(c.name, func(t *testing.T) {
			require.Less(t, len(c.query), 1<<20)
			errs := check(c.query)
			if c.refusal == "" {
				require.Empty(t, errs)
				return
			}
			require.NotEmpty(t, errs)
			assert.Contains(t, errs[0].Message, c.refusal)
			assert.LessOrEqual(t, len(errs), MaxErrors)
			for _, err := range errs {
				assert.LessOrEqual(t, len(err.Message), maxMessageBytes+len("…"))
			}
		})
	}
}

func BenchmarkHostileQueries(b *testing.B) {
	for _, c := range hostileQueries() {
		b.Run(c.name, func(b *testing.B) {
			exec := newExecutor()
			exec.SetQueryCache(graphql.NoCache[*ast.QueryDocument]{})
			for b.Loop() {
				_, _ = prepare(exec, graphql.RawParams{Query: c.query})
			}
		})
	}
}
