// Package search tests search and trends through the API.
package search

import (
	"encoding/json"
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
)

type vars = apptest.Vars

const searchTweets = `query($query: String!, $limit: Int! = 20, $after: String, $order: SearchOrder! = NEWEST,
	$filter: FilterTweet, $remember: Boolean! = true) {
	page: searchTweets(query: $query, limit: $limit, after: $after, orderBy: $order, filter: $filter, remember: $remember) {
	nodes { shown: content } hasNextPage endCursor } }`

var onlyMe = vars{"inheritViewPermissions": false, "inheritEditPermissions": true}

// start runs a node with no worker, so that a test says when tweets are indexed.
func start(t *testing.T) *apptest.Node {
	site := apptest.NewSite(t)
	site.Server.Worker = false
	return site.Start(t)
}

func catchUp(t *testing.T, node *apptest.Node) { require.NoError(t, node.App.CatchUp(t.Context())) }

// beforeAndAfterIndexing runs a check twice.
func beforeAndAfterIndexing(t *testing.T, node *apptest.Node, check func()) {
	check()
	catchUp(t, node)
	check()
}

func post(author *apptest.Client, content string, more ...vars) string {
	input := vars{"content": content}
	for _, fields := range more {
		maps.Copy(input, fields)
	}
	return author.Post(input)
}

func edit(author *apptest.Client, id, content string) {
	author.Do(`mutation($id: ID!, $content: String) { updateTweet(id: $id, input: {content: $content}) { id } }`,
		vars{"id": id, "content": content})
}

func setPublic(author *apptest.Client, id string, public bool) {
	author.Do(`mutation($id: ID!, $public: Boolean!) { setTweetPermissions(id: $id,
		input: {inheritViewPermissions: $public, inheritEditPermissions: true}) { id } }`, vars{"id": id, "public": public})
}

func remove(author *apptest.Client, id string) {
	author.Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
}

func tweetID(n int) string { return fmt.Sprintf("00000000-0000-7000-8000-%012d", n) }

func tweetLine(n, author int, content string, more vars) string {
	fields := vars{"type": "tweet", "id": tweetID(n), "authorId": author, "content": content}
	maps.Copy(fields, more)
	line, _ := json.Marshal(fields)
	return string(line)
}

func texts(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}

// pages follows a list to its end.
func pages(viewer *apptest.Client, operation string, given vars) (all [][]string) {
	for given = maps.Clone(given); ; {
		page := viewer.Do(operation, given).Get("page")
		if all = append(all, texts(page.Get("nodes.#.shown"))); !page.Get("hasNextPage").Bool() {
			return all
		}
		given["after"] = page.Get("endCursor").Str
	}
}

func find(viewer *apptest.Client, query string) []string {
	return texts(viewer.Do(searchTweets, vars{"query": query}).Get("page.nodes.#.shown"))
}

// trending gives each keyword as "word count".
func trending(viewer *apptest.Client, arguments string) (top []string) {
	for _, keyword := range viewer.Do("{ trendingKeywords"+arguments+" { word count } }", nil).Get("trendingKeywords").Array() {
		top = append(top, keyword.Get("word").Str+" "+keyword.Get("count").Raw)
	}
	return top
}
