package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/pharos-server/pharos/graph/generated"
	"github.com/pharos-server/pharos/graph/querylimit"
	"github.com/pharos-server/pharos/graph/scalar"
	"github.com/pharos-server/pharos/internal/fault"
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
	exec.AroundResponses(refuseLongAnswers)
	exec.AroundFields(generated.DirectSchema(resolver).Intercept)
	exec.Use(extension.Introspection{})
	exec.Use(extension.AutomaticPersistedQuery{Cache: persistedQueries{otter.Must(&otter.Options[string, string]{
		MaximumWeight: persistedQueryBytes,
		Weigher:       func(hash, query string) uint32 { return uint32(128 + len(hash) + len(query)) },
	})}})
	return exec
}

// weights are the costs of the fields that do more than read a value, out of querylimit.MaxCost.
func weights(schema *ast.Schema) map[string]int {
	const text, query, idList, scan, write, search, password = 5, 50, 200, 500, 2_000, 40_000, 70_000
	costs := map[string]int{
		"Tweet.content": text, "Tweet.hashtags": text, "Revision.content": text, "Revision.hashtags": text,
		"Tweet.parts": text, "Tweet.givenHashtags": text,
		"AudienceDetails.viewerGroups": 20, "AudienceList.users": 20, "AudienceList.groups": query, "AudienceList.groupCount": query,
		"Tweet.replies": 20, "Tweet.revisions": query, "User.email": 3, "Query.userByName": query,
		"Group.users": idList, "Group.members": scan, "Group.subgroups": scan, "Group.subgroupIds": scan,
		"Group.memberCount": scan, "Query.nestedMembership": 4 * scan, "Query.ownerlessGroups": 4 * scan,
		"OwnerlessGroup.memberCount": scan, "OwnerlessGroup.candidates": scan,
		"Query.paginateTweets": scan, "Query.myGroups": scan, "Query.feed": scan, "Query.thread": 4 * scan,
		"User.followers": query, "User.followees": query, "User.tweets": query, "User.tweetCount": idList,
		"User.introduction": text, "User.links": text, "User.storybook": query, "User.drafts": query, "User.card": query,
		"User.bowls": scan, "Tweet.bowls": idList, "Tweet.previousFootprint": 20, "Tweet.nextFootprint": 20,
		"Card.footprints": query, "Card.featuredFootprint": 20, "Query.card": query, "Query.questionnaire": query,
		"Query.searchTweets": search, "Query.searchUsers": search / 2, "Query.searchHistory": query, "Query.trendingKeywords": 4 * scan,
		"Query.roleModels": search, "Query.blockedUsers": query, "Query.mutedUsers": query,
		"Query.signIns": query, "Query.reports": scan, "Query.auditLog": query, "User.emailVerified": 3, "User.suspendedReason": 3,
		"TweetSnapshot.content": text, "TweetSnapshot.hashtags": text, "TweetSnapshot.images": text,
		"Query.notifications": scan, "Query.unreadNotificationCount": 4 * scan, "Notification.text": text,

		"TweetPermissions.viewPermissionsUserIds": idList, "TweetPermissions.viewPermissionsGroupIds": idList,
		"TweetPermissions.editPermissionsUserIds": idList, "TweetPermissions.editPermissionsGroupIds": idList,
	}
	for _, field := range schema.Mutation.Fields {
		costs["Mutation."+field.Name] = write
	}
	costs["Mutation.uploadImage"], costs["Mutation.updateProfile"] = 10*write, password/2
	for _, name := range []string{"register", "login", "changePassword", "resetPassword", "deleteAccount"} {
		costs["Mutation."+name] = password
	}
	return costs
}

func refuseLongAnswers(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	response := next(ctx)
	if response == nil || len(response.Data) <= scalar.MaxAnswerBytes {
		return response
	}
	reason := fault.BadInput("query", "the answer is over %d MB; ask for less at a time", scalar.MaxAnswerBytes>>20)
	return &graphql.Response{Data: []byte("null"), Errors: gqlerror.List{presentError(ctx, reason)}}
}

type persistedQueries struct{ byHash *otter.Cache[string, string] }

func (p persistedQueries) Get(_ context.Context, hash string) (string, bool) {
	return p.byHash.GetIfPresent(hash)
}

func (p persistedQueries) Add(_ context.Context, hash, query string) { p.byHash.Set(hash, query) }
