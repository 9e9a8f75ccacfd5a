package querylimit

import (
	"context"
	_ "embed"
	"fmt"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

//go:embed testdata/schema.graphql
var sdl string

// The filler brings the schema to some 150 types, for introspection.
var schema = gqlparser.MustLoadSchema(&ast.Source{Input: sdl + numbered(125,
	"type Filler# { a: ID, b: ID, c: ID, d: ID, e: User, f: Tweet, g(limit: Int, after: ID): Tweets }")})

var weights = map[string]int{"Mutation.login": 50_000, "Query.paginateTweets": 100, "Tweet.content": 5}

func newBareExecutor() *executor.Executor {
	return executor.New(&graphql.ExecutableSchemaMock{SchemaFunc: func() *ast.Schema { return schema }})
}

func newExecutor() *executor.Executor {
	exec := newBareExecutor()
	Install(exec, schema, weights)
	return exec
}

// prepare takes a query through everything that comes before execution.
func prepare(exec *executor.Executor, params graphql.RawParams) (*graphql.OperationContext, gqlerror.List) {
	return exec.CreateOperationContext(graphql.StartOperationTrace(context.Background()), &params)
}

func check(query string) gqlerror.List {
	_, errs := prepare(newExecutor(), graphql.RawParams{Query: query})
	return errs
}

// numbered repeats text n times, with # standing for 0, 1, 2 and so on, and ^ for the number after it.
func numbered(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(text) + " ")
	}
	return b.String()
}

func nested(n int, open, inner, shut string) string {
	return strings.Repeat(open, n) + inner + strings.Repeat(shut, n)
}

// ordinaryQuery is the largest page that a client asks for, with the __typename that Apollo adds.
const ordinaryQuery = `query($limit: Int! = 100) {
	paginateTweets(limit: $limit) {
		__typename hasNextPage endCursor
		nodes { ...Post parent { ...Post } replies(limit: 20) { __typename hasNextPage nodes { ...Post } } }
	}
}
fragment Post on Tweet {
	__typename id authorId title content hashtags category location parentTweetId replyCount likeCount favoriteCount
	viewCount viewerCanEdit version createTime updateTime author { __typename id userName firstName lastName }
}`

// fullIntrospection asks for all that the specification defines, to the depth that graphql-js does.
var fullIntrospection = `{ __schema {
	description queryType { kind name } mutationType { kind name } subscriptionType { kind name }
	directives { name description isRepeatable locations args(includeDeprecated: true) { ...Input } }
	types {
		kind name description specifiedByURL isOneOf interfaces { ...Ref } possibleTypes { ...Ref }
		inputFields(includeDeprecated: true) { ...Input }
		enumValues(includeDeprecated: true) { name description isDeprecated deprecationReason }
		fields(includeDeprecated: true) {
			name description isDeprecated deprecationReason type { ...Ref } args(includeDeprecated: true) { ...Input }
		}
	}
} }
fragment Input on __InputValue { name description defaultValue isDeprecated deprecationReason type { ...Ref } }
fragment Ref on __Type { ` + nested(9, "kind name ofType { ", "kind name", " }") + ` }`
