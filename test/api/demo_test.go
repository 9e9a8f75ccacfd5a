package api

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/demo"
	"github.com/pharos-server/pharos/internal/playground"
	"github.com/pharos-server/pharos/internal/testenv"
)

func TestOnlyTheDemoTakesTheCallerFromAHeader(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node := site.StartDemo(t)
	assert.JSONEq(t, `{"me":{"id":"1","isAdmin":true}}`,
		node.WithHeader("x-user-id", "1").Do(`{ me { id isAdmin } }`, nil).Raw)
	node.WithHeader("x-user-id", "99").Fails(unauthenticated, whoAmI, nil)
	assert.Equal(t, "2", signIn(node, "ben", demo.Password).Do(whoAmI, nil).Get("me.id").String())

	assert.JSONEq(t, `{"me":null}`, site.Start(t).WithHeader("x-user-id", "1").Do(whoAmI, nil).Raw)
}

func TestTheDemoListensOnLoopbackOnly(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	a, err := app.Open(t.Context(), site.Store)
	require.NoError(t, err)
	defer a.Close()
	for _, site.Server.Listen = range []string{":0", "0.0.0.0:0", "[::]:0", ""} {
		_, err := a.ListenAsDemo(t.Context(), site.Server)
		assert.ErrorContains(t, err, "loopback", site.Server.Listen)
	}
}

func TestThePlaygroundExamplesRunOnANewSite(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	page := node.Request(http.MethodGet, "/playground", nil)
	assert.Equal(t, http.StatusOK, page.Status)
	assert.Contains(t, page.Body, "mutation Register")

	// An example with a password in it would become many people's password.
	first := playground.Examples[0]
	assertField(t, "password", node.Fails(badInput, first, nil))
	filledIn := strings.Replace(first, `password: ""`, `password: "`+goodPassword+`"`, 1)
	assertAllAnswer(t, node.WithToken(node.Do(filledIn, nil).Get("register.token").String()), playground.Examples[1:], nil)
}

func TestTheDemoExamplesRunAsUserOne(t *testing.T) {
	t.Parallel()
	node := apptest.NewSite(t).WithModel(t).StartDemo(t)
	node.AwaitStories()
	ada := node.WithHeader("x-user-id", "1")
	for _, example := range examplesIn(t, "graphql", needsTheModel) {
		assert.Subset(t, texts(ada.Do(example, nil).Get("roleModels.#.user.userName")), []string{"chihhao", "gita"}, example)
	}
	assertAllAnswer(t, ada, demo.Examples, nil)
}

func assertAllAnswer(t *testing.T, c *client, examples []string, variables vars) {
	t.Helper()
	require.NotEmpty(t, examples)
	for _, example := range examples {
		for field, value := range c.Do(example, variables).Map() {
			assert.NotEqual(t, gjson.Null, value.Type, field)
			assert.NotEqual(t, "[]", value.Get("nodes").Raw, field)
			assert.NotEqual(t, "[]", value.Raw, field)
		}
	}
}

func TestTheReferenceOperationsRunAsWrittenInTheDemo(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile(testenv.SharedData(t, "../seeds/permissions.txt"))
	require.NoError(t, err)
	operations := operationsIn(string(source))
	require.Len(t, operations, 7)

	ada := apptest.NewSite(t).StartDemo(t).WithHeader("x-user-id", "1")
	for i, want := range []struct{ path, value string }{
		{"createUser.[id,firstName]", `["43","John"]`},
		{"createTweet.[authorId,category,hashtags.#]", `["1","Tech",2]`},
		{"createGroup.[users.#.id,parentGroup.id,creator.id]", `[["1","2","3"],"1","1"]`},
		{"updateTweetPermissions", `true`},
		{"canEditTweet", `true`},
		{"paginateTweets.[nodes.#,hasNextPage]", `[10,true]`},
		{"paginateTweets", `{"nodes":[],"hasNextPage":false}`},
	} {
		assert.JSONEq(t, want.value, ada.Do(operations[i], nil).Get(want.path).Raw, operations[i])
	}
}

// operationsIn picks the operations out of prose, each from its keyword to the brace that closes it.
func operationsIn(text string) (operations []string) {
	for _, opening := range regexp.MustCompile(`(?:mutation|query)(?: \w+)? \{\r?\n`).FindAllStringIndex(text, -1) {
		end := opening[1]
		for depth := 1; depth > 0 && end < len(text); end++ {
			switch text[end] {
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		operations = append(operations, text[opening[0]:end])
	}
	return operations
}
