package api

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestOnlyListedOriginsMayCallFromABrowser(t *testing.T) {
	t.Parallel()
	const listed = "https://app.example.org"
	site := apptest.NewSite(t)
	closed := site.Start(t)
	site.Server.CORSOrigins = []string{listed}
	open := site.Start(t)

	for _, c := range []struct {
		node         *apptest.Node
		origin, want string
	}{
		{open, listed, listed},
		{open, "http://app.example.org", ""},
		{open, listed + ".example.net", ""},
		{open, "null", ""},
		{closed, listed, ""},
	} {
		page := c.node.WithHeader("Origin", c.origin)
		preflight := page.WithHeader("Access-Control-Request-Method", http.MethodPost).
			WithHeader("Access-Control-Request-Headers", "authorization,content-type").
			Request(http.MethodOptions, "/graphql", nil)
		assert.Equal(t, c.want != "", preflight.Header.Get("Access-Control-Allow-Headers") != "", c.origin)
		for _, response := range []apptest.Response{
			preflight, page.Send(whoAmI, nil), page.WithToken("ended").Send(whoAmI, nil),
		} {
			assert.Equal(t, c.want, response.Header.Get("Access-Control-Allow-Origin"), c.origin)
		}
	}
}

func TestAPersistedQueryIsLearntAndThenRunByItsHash(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	extensions := func(query string) vars {
		return vars{"persistedQuery": vars{"version": 1, "sha256Hash": fmt.Sprintf("%x", sha256.Sum256([]byte(query)))}}
	}
	byHash := func(c *client, query string) apptest.Response {
		parameters := url.Values{"extensions": {string(toJSON(t, extensions(query)))}}
		return c.Request(http.MethodGet, "/graphql?"+parameters.Encode(), nil)
	}
	teach := func(query, hashOf string) apptest.Response {
		body := toJSON(t, vars{"query": query, "extensions": extensions(hashOf)})
		return users[1].Request(http.MethodPost, "/graphql", body)
	}

	assert.Equal(t, badInput, teach(`{ __typename }`, whoAmI).Code())
	miss := byHash(users[1], whoAmI)
	assert.Equal(t, "PERSISTED_QUERY_NOT_FOUND", miss.Code())
	assert.Equal(t, "PersistedQueryNotFound", miss.Get("errors.0.message").String())

	assert.Equal(t, "1", teach(whoAmI, whoAmI).Get("data.me.id").String())
	hit := byHash(users[2], whoAmI)
	assert.Equal(t, "2", hit.Get("data.me.id").String())
	assert.Contains(t, hit.Header.Get("Cache-Control"), "private", "a shared cache would mix people's answers")

	const mutation = `mutation { updateProfile(input: {}) { id } }`
	assert.Equal(t, http.StatusOK, teach(mutation, mutation).Status)
	assert.Equal(t, http.StatusMethodNotAllowed, byHash(users[1], mutation).Status)
}

func TestABatchRunsInOrderAndSurvivesAFailure(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	read := vars{"query": `{ paginateTweets { nodes { content } } }`}
	write := vars{"query": createTweet, "variables": vars{"input": vars{"content": "Hello"}}}
	answers := ada.Request(http.MethodPost, "/graphql", toJSON(t, []vars{read, write, {"query": "{"}, read}))

	assert.JSONEq(t, `[]`, answers.Get("0.data.paginateTweets.nodes").Raw)
	assert.Equal(t, "GRAPHQL_PARSE_FAILED", answers.Get("2.errors.0.extensions.code").String())
	assert.JSONEq(t, `[{"content":"Hello"}]`, answers.Get("3.data.paginateTweets.nodes").Raw)
}

func TestShuttingDownFinishesARequestUnderWay(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	body := toJSON(t, vars{"query": register, "variables": vars{"input": account("ada")}})
	pending, interim := beginPost(t, node, len(body))
	require.Equal(t, http.StatusContinue, interim.Status)

	go node.Stop() // the end of the test waits for it
	require.Eventually(t, func() bool {
		conn, err := dial(t, node)
		if err == nil {
			_ = conn.Close()
		}
		return err != nil
	}, time.Minute, time.Millisecond, "the node still takes connections")

	assert.Equal(t, "1", pending.send(body).Get("data.register.user.id").String())
}
