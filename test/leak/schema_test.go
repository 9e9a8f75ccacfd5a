package leak

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/pharos-server/pharos/graph/generated"
)

func servedSchema() *ast.Schema { return generated.NewExecutableSchema(generated.Config{}).Schema() }

func servedOperations(t *testing.T, kinds ...ast.Operation) []*operation {
	t.Helper()
	w := walkSchema(servedSchema())
	require.Empty(t, w.undriven, "the leak tests cannot drive these; "+
		"give arguments their values in inputs_test.go, and subscriptions their scripts in subscription_test.go")
	return slices.DeleteFunc(w.operations, func(op *operation) bool {
		return !slices.Contains(kinds, op.kind) || slices.Contains(needModel, op.field)
	})
}

func servedOperation(field string) *operation {
	schema := servedSchema()
	w := &walk{schema: schema, undriven: map[string]bool{}, used: map[string]bool{}}
	return w.operation(schema.Query, schema.Query.Fields.ForName(field))
}

func TestEverySideWayIsFollowedFromItsRoots(t *testing.T) {
	t.Parallel()
	operations := walkSchema(servedSchema()).operations
	for coordinate, roots := range sideWays {
		_, name, _ := strings.Cut(coordinate, ".")
		for _, root := range roots {
			i := slices.IndexFunc(operations, func(op *operation) bool { return op.field == root })
			require.GreaterOrEqual(t, i, 0, root)
			assert.Regexp(t, " "+name+`\b`, operations[i].document, "%s from %s", coordinate, root)
		}
	}
}

func TestEveryListedInputIsInTheSchema(t *testing.T) {
	t.Parallel()
	used := walkSchema(servedSchema()).used
	for coordinate := range inputs {
		assert.True(t, used[coordinate], coordinate)
	}
}

func TestTheWalkNoticesWhatItCannotDrive(t *testing.T) {
	t.Parallel()
	for addition, want := range map[string]string{
		`extend type Query { search(words: String!): PaginatedTweets! }`: "Query.search.words",
		`extend type Mutation { pin(tweetId: ID!): Boolean! }`:           "Mutation.pin.tweetId",
		`extend type User { wrote(tweetId: ID): Boolean! }`:              "User.wrote.tweetId",
		`extend input FilterTweet { quotes: ID }`:                        "FilterTweet.quotes",
		`union Hit = Tweet | User extend type Query { lucky: Hit }`:      "Query.lucky",
		`extend input TrackEvent { from: ID }`:                           "TrackEvent.from",
		`extend type Image { crop(to: String): String }`:                 "Image.crop.to",
		`extend type Subscription { posted: Tweet }`:                     "Subscription.posted",
	} {
		assert.Equal(t, []string{want}, slices.Collect(maps.Keys(walkWith(t, addition).undriven)))
	}
}

func TestTheWalkFollowsANewWayToTweets(t *testing.T) {
	t.Parallel()
	var routes []string
	const addition = `extend type Revision { quoted: Tweet } extend type User { pinned: Tweet }`
	for _, op := range walkWith(t, addition).operations {
		routes = append(routes, op.routes...)
	}
	assert.Subset(t, routes, []string{
		"tweet.revisions.nodes.quoted",
		"paginateTweets.nodes.parent.revisions.nodes.quoted.replies.nodes",
		"explainAccess.source.revisions.nodes.quoted",
		"updateTweet.revisions.nodes.quoted.parent",
		"tweetChanged.tweet.revisions.nodes.quoted",
		"user.pinned.parent",
		"feed.nodes.author.pinned",
	})
}

func walkWith(t *testing.T, addition string) *walk {
	t.Helper()
	var served strings.Builder
	formatter.NewFormatter(&served).FormatSchema(servedSchema())
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: served.String()}, &ast.Source{Input: addition})
	require.NoError(t, err)
	return walkSchema(schema)
}
