package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/graph/generated"
	"github.com/pharos-server/pharos/graph/querylimit"
)

// persistedQueryBytes bounds the queries that a node remembers by hash. A client whose query is gone sends it again.
const persistedQueryBytes = 16 << 20

// NewExecutor runs operations on the resolver, within the query limits.
func NewExecutor(resolver *Resolver) *executor.Executor {
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: resolver})
	exec := executor.New(schema)
	exec.SetErrorPresenter(presentError)
	exec.SetRecoverFunc(recoverPanic)
	querylimit.Install(exec, schema.Schema(), weights(schema.Schema()))
	exec.Use(extension.Introspection{})
	exec.Use(extension.AutomaticPersistedQuery{Cache: persistedQueries{otter.Must(&otter.Options[string, string]{
		MaximumWeight: persistedQueryBytes,
		Weigher:       func(hash, query string) uint32 { return uint32(128 + len(hash) + len(query)) },
	})}})
	return exec
}

// weights are the costs of the fields that do more than read a value, out of querylimit.MaxCost.
func weights(schema *ast.Schema) map[string]int {
	const query, write, password = 50, 2_000, 70_000
	costs := map[string]int{
		"Tweet.content": 5, "Revision.content": 5,
		"Tweet.replies": 20, "Tweet.revisions": query, "User.email": 3,
		"Group.users": query, "Group.members": query, "Group.subgroups": query, "Group.subgroupIds": query,
		"Query.paginateTweets": 500, "Query.myGroups": 500, "Query.userByName": query,
	}
	for _, field := range schema.Mutation.Fields {
		costs["Mutation."+field.Name] = write
	}
	for _, name := range []string{"register", "login", "changePassword"} {
		costs["Mutation."+name] = password
	}
	return costs
}

type persistedQueries struct{ byHash *otter.Cache[string, string] }

func (p persistedQueries) Get(_ context.Context, hash string) (string, bool) {
	return p.byHash.GetIfPresent(hash)
}

func (p persistedQueries) Add(_ context.Context, hash, query string) { p.byHash.Set(hash, query) }
