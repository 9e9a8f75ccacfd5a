package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

// card is what a client shows of a tweet, with the __typename that normalising caches add.
const card = `
	fragment card on Tweet {
		__typename id title content hashtags category location createTime updateTime version
		parentTweetId replyCount viewerCanEdit author { ...person } lastEditor { ...person }
	}
	fragment person on User { __typename id userName firstName lastName }`

func TestOrdinaryQueriesPassTheCostLimit(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada := node.Users(1)[1]
	types := node.Do(introspection.Query, nil).Get("__schema.types.#.name")
	assert.Len(t, types.Array(), len(servedSchema().Types))

	variables := vars{"id": unknownTweet, "ids": slices.Repeat([]string{unknownTweet}, 1000)}
	for name, query := range map[string]string{
		"the longest timeline, with parents and a few replies": `{ paginateTweets(limit: 100) {
			nodes { ...card parent { ...card } replies(limit: 5) { nodes { ...card } } } hasNextPage endCursor } }`,
		"a timeline with replies, at the default sizes": `{
			paginateTweets { nodes { ...card replies { nodes { ...card } } } } }`,
		"a thread, three levels deep": `query($id: ID!) { tweet(id: $id) {
			...card parent { ...card parent { ...card } }
			replies { nodes { ...card replies(limit: 10) { nodes { ...card
				replies(limit: 5) { nodes { ...card } } } } } }
		} }`,
		"an editor's screen": `query($id: ID!) { tweet(id: $id) {
			...card revisions(limit: 100) { nodes { version title content editor { ...person } } }
			permissions { viewUsers { ...person } viewGroups { name members(limit: 100) { nodes { ...person } } } }
		} }`,
		"a thousand tweets by id": `query($ids: [ID!]!) { tweets(ids: $ids) { ...card } }`,
		"a home screen": `{ me { ...person email } paginateTweets(limit: 50) { nodes { ...card } }
			myGroups(limit: 100) { nodes { name creator { ...person } users { ...person } parentGroup { name }
				members { nodes { ...person } } subgroups { nodes { name } } } } }`,
	} {
		response := ada.Send(query+card, variables)
		assert.False(t, response.Get("errors").Exists(), "%s: %s", name, response.Get("errors"))
	}
}

func TestRunawayQueriesAreRefusedUnrun(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	var doubling, guesses strings.Builder
	for i := range 25 {
		fmt.Fprintf(&doubling, "fragment f%d on Tweet { a: parent { ...f%d } b: parent { ...f%[2]d } }\n", i, i+1)
		fmt.Fprintf(&guesses, "try%d: login(login: \"ada\", password: \"guess %[1]d\") { token }\n", i)
	}
	for name, query := range map[string]string{
		"doubling fragments": `{ tweet(id: 1) { ...f0 } } fragment f25 on Tweet { id }` + doubling.String(),
		"many guesses":       "mutation {" + guesses.String() + "}",
		"a million replies": `{ paginateTweets(limit: 100) { nodes {
			replies(limit: 100) { nodes { replies(limit: 100) { nodes { id } } } } } } }`,
	} {
		response := node.Send(query, nil)
		assert.Equal(t, badInput, response.Code(), "%s: %s", name, response.Body)
		assert.False(t, response.Get("data").Exists(), name)
	}
}
