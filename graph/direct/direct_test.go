package direct_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/graph"
	"github.com/pharos-server/pharos/graph/direct"
	"github.com/pharos-server/pharos/graph/generated"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	eventAlias  = "event"
	staffThread = `"0d9a1c52-7b1e-4a55-9c60-000000000010"`
	oddText     = "\"quoted\" back\\slash\ttab\nline <b> \u2028 台北 🔥 @ben #odd https://example.org"
)

var queries = []string{
	"me", "user(id: 1)", "user(id: 7)", "user(id: 999)", "group(id: 1)", "myGroups", "paginateTweets(limit: 8)",
	"paginateTweets(limit: 4, filter: { authorId: 1 })", "feed(limit: 6)", "tweet(id: " + staffThread + ")",
	`tweets(ids: ["none", ` + staffThread + "])", "thread(id: " + staffThread + ")", "notifications", "signIns", "reports",
	"auditLog", "questionnaire", "emailPreferences", "trendingKeywords", "demo", `card(slug: "ada-example")`,
	"explainAccess(tweetId: " + staffThread + ", userId: 3)", `searchTweets(query: "the", limit: 5, remember: false)`,
}

var mutations = []string{
	"likeTweet(id: " + staffThread + ")", "followUser(id: 7)", `login(login: "ben", password: "pharos-demo")`,
}

// pair is gqlgen's executor with and without the direct path. Both are given the same root values.
type pair struct {
	stock, direct *executor.Executor
	fields        direct.Schema
	roots         sync.Map
	// subscribe stands in for the resolver of a subscription.
	subscribe func() any
	// written counts the root fields that the direct path wrote.
	written atomic.Int64
}

func newPair(node *apptest.Node) *pair {
	resolver := &graph.Resolver{Features: node.App.Features, IsDemo: true}
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: resolver})
	p := &pair{stock: executor.New(schema), direct: executor.New(schema)}
	p.fields = generated.DirectSchema(resolver)
	p.direct.AroundFields(func(ctx context.Context, next graphql.Resolver) (any, error) {
		value, err := p.fields.Intercept(ctx, next)
		if _, isWritten := value.(*direct.Writer); isWritten {
			p.written.Add(1)
		}
		return value, err
	})
	p.direct.AroundFields(p.resolveRootsOnce)
	p.stock.AroundFields(p.resolveRootsOnce)
	return p
}

func (p *pair) resolveRootsOnce(ctx context.Context, next graphql.Resolver) (any, error) {
	at := graphql.GetFieldContext(ctx)
	if at.Object == "Subscription" {
		return p.subscribe(), nil
	}
	if len(at.Path()) > 1 {
		return next(ctx)
	}
	once, _ := p.roots.LoadOrStore(at.Field.Alias, sync.OnceValues(func() (any, error) { return next(ctx) }))
	return once.(func() (any, error))()
}

// compare runs an operation both ways, and reports whether it had no error.
func (p *pair) compare(t *testing.T, viewerID int64, operation string) bool {
	t.Helper()
	p.roots.Clear()
	run := func(exec *executor.Executor) (data string, errors []string) {
		ctx := graphql.StartOperationTrace(access.WithViewer(t.Context(), &access.Viewer{ID: viewerID}))
		op, invalid := exec.CreateOperationContext(ctx,
			&graphql.RawParams{Query: operation, Variables: map[string]any{"yes": true, "no": false}})
		require.Empty(t, invalid, operation)
		next, ctx := exec.DispatchOperation(ctx, op)
		if op.Operation.Operation == ast.Subscription && exec == p.stock { // which would leave the root out of errors' paths
			root := graphql.CollectedField{Field: &ast.Field{Alias: eventAlias}}
			ctx = graphql.WithFieldContext(ctx, &graphql.FieldContext{Field: root})
		}
		response := next(ctx)
		for _, err := range response.Errors {
			errors = append(errors, err.Error())
		}
		return string(response.Data), errors
	}
	got, gotErrors := run(p.direct)
	want, wantErrors := run(p.stock)
	require.Equal(t, want, got, operation)
	require.ElementsMatch(t, wantErrors, gotErrors, operation)
	return len(wantErrors) == 0
}

func startCommunity(t *testing.T) *apptest.Node {
	site := apptest.NewSite(t)
	site.Server.Worker = false // nothing may change between the two runs
	node := site.StartDemo(t)
	ada, ben := node.As(1), node.As(2)
	upload := func() string { return ada.Upload(apptest.PNG(t, 8, 8), "Black").Get("id").Str }
	ada.Do(`mutation($id: ID!) { setAvatar(imageId: $id) { id } }`, apptest.Vars{"id": upload()})
	id := ada.Do(`mutation($text: String!, $image: ID!) {
		createTweet(createTweetInput: { content: $text, imageIds: [$image] }) { id } }`,
		apptest.Vars{"text": oddText, "image": upload()}).Get("createTweet.id").Str
	ada.Do(`mutation($id: ID!) { updateTweet(id: $id, input: { title: "\"Edited\"" }) { id } }`, apptest.Vars{"id": id})
	ben.Do(`mutation($id: ID!) { reactToTweet(id: $id, reaction: FIRE) { id } likeTweet(id: $id) { id }
		reportTweet(id: `+staffThread+`) }`, apptest.Vars{"id": id})
	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	return node
}

func TestRandomSelectionsAreWrittenByteForByteAsGqlgenWritesThem(t *testing.T) {
	t.Parallel()
	p := newPair(startCommunity(t))
	schema := generated.NewExecutableSchema(generated.Config{}).Schema()
	c := &composer{Rand: rand.New(rand.NewPCG(8, 1)), schema: schema, met: map[string]bool{}}
	var succeeded, failed int
	for n := range 1500 {
		kind, root, calls := "query", schema.Query, []string{c.oneOf(queries...), c.oneOf(queries...)}
		if n%20 == 0 {
			kind, root, calls = "mutation", schema.Mutation, []string{c.oneOf(mutations...)}
		}
		before := p.written.Load()
		if p.compare(t, []int64{0, 1, 1, 1, 2, 5}[c.IntN(6)], c.operation(kind, root, calls...)) {
			succeeded++
			require.Equal(t, before+int64(len(calls)), p.written.Load(), "the direct path gave up with no cause")
		} else {
			failed++
		}
	}
	assert.Greater(t, min(succeeded, failed), 100)
	for _, typeName := range []string{"Tweet", "User", "Group", "Image", "Notification"} {
		for _, field := range schema.Types[typeName].Fields {
			assert.True(t, c.met[typeName+"."+field.Name], "%s.%s was never selected", typeName, field.Name)
		}
	}
}

func TestAVeryLongAnswerIsLeftToGqlgen(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	id := node.Users(1)[1].Do(`mutation($text: String!) { createTweet(createTweetInput: { content: $text }) { id } }`,
		apptest.Vars{"text": strings.Repeat("長", 20_000)}).Get("createTweet.id").Raw
	p := newPair(node)
	for copies, written := range map[int]int64{10: 1, 100: 0} {
		p.written.Store(0)
		assert.True(t, p.compare(t, 0, "{ tweets(ids: ["+strings.Repeat(id+",", copies)+"]) { content } }"))
		assert.Equal(t, written, p.written.Load())
	}
}
