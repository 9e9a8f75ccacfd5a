package api

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func titles(c *client, filter vars) string {
	const query = `query($filter: FilterTweet) { paginateTweets(filter: $filter) { nodes { title } } }`
	return strings.Join(texts(c.Do(query, vars{"filter": filter}).Get("paginateTweets.nodes.#.title")), "")
}

func TestFiltersFoldCaseAndWidthButKeepAccents(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	a := users[1].Post(vars{"title": "a", "content": "#Café", "location": "São Paulo", "category": "Tech"})
	users[1].Post(vars{"title": "b", "content": "#cafe", "location": "Sao Paulo", "category": "News"})
	users[2].Post(vars{"title": "c", "content": "#ＣＡＦÉ", "location": "台北", "category": "Tech", "parentTweetId": a})

	for _, c := range []struct {
		filter vars
		want   string
	}{
		{vars{}, "cba"},
		{vars{"hashtag": " ", "location": "", "authorId": nil}, "cba"},
		{vars{"hashtag": "café"}, "ca"},
		{vars{"hashtag": "#CAFE\u0301"}, "ca"},
		{vars{"hashtag": "＃ｃａｆｅ"}, "b"},
		{vars{"hashtag": "caf"}, ""},
		{vars{"location": "SÃO PAULO"}, "a"},
		{vars{"location": "sao paulo"}, "b"},
		{vars{"location": "台北"}, "c"},
		{vars{"location": "Paulo"}, ""},
		{vars{"location": "%"}, ""},
		{vars{"category": "Tech"}, "ca"},
		{vars{"authorId": 1}, "ba"},
		{vars{"parentTweetId": a}, "c"},
		{vars{"authorId": 1, "category": "Tech"}, "a"},
		{vars{"authorId": 2, "category": "Tech", "hashtag": "café", "location": "台北", "parentTweetId": a}, "c"},
		{vars{"authorId": 2, "category": "News"}, ""},
	} {
		assert.Equal(t, c.want, titles(users[0], c.filter), c.filter)
	}
}

func TestFiltersFollowAnEdit(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	id := ada.Post(vars{"title": "a", "content": "#old", "location": "Old", "category": "Tech"})
	found := func(hashtag, location, category string) []string {
		return []string{
			titles(ada, vars{"hashtag": hashtag}), titles(ada, vars{"location": location}),
			titles(ada, vars{"category": category}),
		}
	}
	all, none := []string{"a", "a", "a"}, []string{"", "", ""}
	assert.Equal(t, all, found("old", "Old", "Tech"))
	assert.Equal(t, none, found("new", "New", "News"))

	ada.Do(updateTweet, vars{"id": id, "input": vars{"content": "#new", "location": "New", "category": "News"}})
	assert.Equal(t, none, found("old", "Old", "Tech"))
	assert.Equal(t, all, found("new", "New", "News"))
}

func TestPagesByNumberAndByCursorAgree(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	for title := range strings.SplitSeq("abcde", "") {
		ada.Post(vars{"title": title, "content": "Hello"})
	}
	const query = `query($after: String, $page: Int) {
		paginateTweets(limit: 2, after: $after, page: $page) { nodes { title } hasNextPage endCursor } }`
	want := [][]string{{"e", "d"}, {"c", "b"}, {"a"}}
	assert.Equal(t, want, pagesOf(t, ada, query, "paginateTweets", "title"))
	for number, wantPage := range append(want, nil) {
		page := ada.Do(query, vars{"page": number}).Get("paginateTweets")
		assert.Equal(t, wantPage, texts(page.Get("nodes.#.title")))
		assert.Equal(t, number < 2, page.Get("hasNextPage").Bool())
	}

	after := ada.Do(query, nil).Get("paginateTweets.endCursor").String()
	ada.Post(vars{"title": "f", "content": "Hello"})
	assert.Equal(t, want[1], texts(ada.Do(query, vars{"after": after}).Get("paginateTweets.nodes.#.title")),
		"a new tweet moved the next page")
}
