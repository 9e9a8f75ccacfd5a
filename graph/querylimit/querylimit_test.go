package querylimit

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/internal/fault"
)

func TestOrdinaryQueriesPass(t *testing.T) {
	ids := "[" + numbered(1001, `"#",`) + "]"
	const reply = "__typename id content author { __typename id userName firstName lastName } "
	for name, query := range map[string]string{
		"full page":            ordinaryQuery,
		"thread":               `{ tweet(id: 1) {` + nested(3, reply+"replies { nodes { ", reply, "} }") + `} }`,
		"last page":            `{ paginateTweets(limit: 100, page: 99) { nodes { ` + reply + ` } } }`,
		"introspection":        fullIntrospection,
		"gqlgen introspection": introspection.Query,
		"1,001 ids":            `{ tweets(ids: ` + ids + `) { ` + reply + ` } }`,
		"long content":         `mutation { createTweet(content: "` + strings.Repeat("👨‍👩‍👧", 20_000) + `") { id } }`,
		"four lists of ids": fmt.Sprintf(`mutation { setPermissions(input:
			{ viewUsers: %s, viewGroups: %[1]s, editUsers: %[1]s, editGroups: %[1]s }) }`, ids),
		"many components": `{ search { nodes { ` + numbered(100, "...F#") + `} } }` +
			numbered(100, "fragment F# on Tweet { "+reply+"}"),
	} {
		assert.Empty(t, check(query), name)
	}
}

func TestEachLimitIsExact(t *testing.T) {
	for name, c := range map[string]struct {
		limit   int
		query   func(n int) string
		message string
	}{
		"cost": {200_000, func(n int) string {
			query := "{"
			for ; n > 0; n -= 9_500 {
				query += fmt.Sprintf(` p%d: paginateTweets(limit: 1, page: %d) { nodes { id } }`, n, min(n, 9_500)-102)
			}
			return query + "}"
		}, "costs 200001, over the limit of 200000; lower"},
		"depth": {20, func(n int) string {
			return `{ tweet(id: 1) { ...F } } fragment F on Tweet {` + nested(n-2, "parent {", "id", "}") + `}`
		}, "21 fields deep, over the limit of 20; fetch"},
		"tokens": {15_000, func(n int) string {
			return `{ tweets(ids: [` + strings.Repeat("1 ", n-12) + `]) { id } }`
		}, "limit of 15000; pass"},
		"nesting": {40, func(n int) string {
			return `{` + nested(n-1, "... {", "__typename", "}") + `}`
		}, "41 deep, over the limit of 40; flatten"},
		"name": {128, func(n int) string {
			return `{` + strings.Repeat("a", n) + `: __typename }`
		}, "129 characters, over the limit of 128; shorten"},
		"aliases": {1000, func(n int) string {
			return `{` + numbered(n, "a#: __typename") + `}`
		}, "1001 aliases, over the limit of 1000; split"},
		"expanded size": {30_000, func(n int) string {
			// The fragment has 1,000 parts, and each spread of it 1,002.
			return `{` + strings.Repeat("...F ", 28) + strings.Repeat("__typename ", n-1000-28*1002) + `}
				fragment F on Query { me {` + strings.Repeat("id ", 999) + `} }`
		}, "30001 parts, over the limit of 30000; spread"},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Empty(t, check(c.query(c.limit)))

			errs := check(c.query(c.limit + 1))
			require.Len(t, errs, 1)
			assert.Contains(t, errs[0].Message, c.message)
			assert.Equal(t, map[string]any{"code": "BAD_USER_INPUT", "field": "query"}, errs[0].Extensions)
			assert.Equal(t, &fault.Error{Code: fault.CodeBadInput, Field: "query", Message: errs[0].Message},
				fault.As(errs[0]))
		})
	}
}

func TestOrdinaryMistakesKeepTheirErrors(t *testing.T) {
	for query, want := range map[string]struct{ code, message string }{
		`{ me {`:                           {"GRAPHQL_PARSE_FAILED", "Expected Name"},
		`{ tweet(id: "1) }`:                {"GRAPHQL_PARSE_FAILED", ""},
		`{ me { username } }`:              {"GRAPHQL_VALIDATION_FAILED", `Did you mean "userName"`},
		`{ ...F }`:                         {"GRAPHQL_VALIDATION_FAILED", `Unknown fragment "F"`},
		`{ me { a: id a: userName } }`:     {"GRAPHQL_VALIDATION_FAILED", "conflict"},
		`{ users(limit: "many") { id } }`:  {"GRAPHQL_VALIDATION_FAILED", "Int cannot represent"},
		`{...F} fragment F on Query{...F}`: {"GRAPHQL_VALIDATION_FAILED", `"F" within itself`},
	} {
		errs := check(query)
		require.Len(t, errs, 1, query)
		assert.Equal(t, want.code, errs[0].Extensions["code"], query)
		assert.Contains(t, errs[0].Message, want.message, query)
	}
}

func TestACachedQueryIsCostedWithEachRequestsVariables(t *testing.T) {
	exec := newExecutor()
	first, errs := prepare(exec, graphql.RawParams{Query: ordinaryQuery})
	require.Empty(t, errs)

	second, errs := prepare(exec, graphql.RawParams{Query: ordinaryQuery, Variables: map[string]any{"limit": 1000}})
	assert.Same(t, first.Doc, second.Doc)
	assert.ErrorContains(t, errs, "the query costs")
}

func TestTheCacheIsBoundedBySize(t *testing.T) {
	cache := newDocumentCache()
	padding := strings.Repeat(" ", 1<<20)
	for i := range 100 {
		cache.Add(t.Context(), fmt.Sprint(i, padding), &ast.QueryDocument{})
	}
	cache.documents.CleanUp()
	assert.Positive(t, cache.documents.EstimatedSize())
	assert.Less(t, cache.documents.EstimatedSize(), maxCacheBytes/len(padding))
}

func TestAPersistedQueryIsNoWayRound(t *testing.T) {
	query := `{` + numbered(MaxAliases+1, "a#: __typename") + `}`
	hash := map[string]any{"persistedQuery": map[string]any{
		"version": 1, "sha256Hash": fmt.Sprintf("%x", sha256.Sum256([]byte(query))),
	}}
	limits := func(exec *executor.Executor) { Install(exec, schema, nil) }
	persisted := func(exec *executor.Executor) {
		exec.Use(extension.AutomaticPersistedQuery{Cache: graphql.MapCache[string]{}})
	}
	for want, order := range map[string][]func(*executor.Executor){
		"PersistedQueryNotFound": {limits, persisted},
		"aliases":                {persisted, limits},
	} {
		exec := newBareExecutor()
		for _, install := range order {
			install(exec)
		}
		_, errs := prepare(exec, graphql.RawParams{Query: query, Extensions: hash})
		assert.ErrorContains(t, errs, "aliases")
		_, errs = prepare(exec, graphql.RawParams{Extensions: hash})
		assert.ErrorContains(t, errs, want)
	}
}

func TestInstallRejectsWhatItWouldIgnore(t *testing.T) {
	for _, weights := range []map[string]int{{"Tweet.contnet": 5}, {"Twet.id": 5}, {"Tweet": 5}, {"Tweet.id": -1}} {
		assert.Panics(t, func() { Install(newBareExecutor(), schema, weights) }, "%v", weights)
	}
	assert.Panics(t, func() { Install(newBareExecutor(), gqlparser.MustLoadSchema(&ast.Source{Input: sdl}), nil) })
}

// BenchmarkCachedQuery measures what the limits add to a request for a known query.
func BenchmarkCachedQuery(b *testing.B) {
	params := graphql.RawParams{Query: ordinaryQuery}
	op, errs := prepare(newExecutor(), params)
	require.Empty(b, errs)
	prices, err := newPriceList(schema, weights)
	require.NoError(b, err)
	l := &limiter{prices: prices, cache: newDocumentCache()}
	l.cache.Add(b.Context(), ordinaryQuery, op.Doc)

	ctx := b.Context()
	b.ReportAllocs()
	for b.Loop() {
		if l.MutateOperationParameters(ctx, &params) != nil || l.MutateOperationContext(ctx, op) != nil {
			b.Fatal("refused")
		}
	}
}
