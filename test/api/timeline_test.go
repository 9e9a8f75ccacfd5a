package api

import (
	"fmt"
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

func TestACursorIsRefusedUnderAnotherFilter(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	ada.Post(vars{"content": "#one #two"})
	const query = `query($tag: String, $after: String) { paginateTweets(filter: {hashtag: $tag}, after: $after) { endCursor } }`
	after := ada.Do(query, vars{"tag": "one"}).Get("paginateTweets.endCursor").Str
	ada.Do(query, vars{"tag": "#ONE", "after": after})
	assertField(t, "after", ada.Fails(badInput, query, vars{"tag": "two", "after": after}))
}

// Those who replied last wrote their own tweets first, so the lists that a reader opens first lead it furthest astray.
func TestAFollowingFeedSkipsNoAuthorWhoseListIsOpenedLate(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	const authors = 400
	reader := node.Users(authors + 1)[authors+1]
	var lines, due []string
	for n := 1; n <= authors; n++ {
		due = append(due, numbered(n))
		lines = append(lines, importedTweet(n, n, 1_700_000_000-n),
			fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":%d,"content":"Re","createTime":%d,"parentTweetId":%q}`,
				numbered(authors+n), n, 1_700_000_000+n, numbered(n)),
			fmt.Sprintf(`{"type":"follow","followerId":%d,"followeeId":%d}`, authors+1, n))
	}
	node.Import(lines...)
	assert.Equal(t, due, idsOf(readFeed(t, "FOLLOWING", 20, nil, reader)))
}

func TestAReplyThatBeginsToInheritJoinsALongThreadThatWasRead(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(3)
	lines := []string{importedTweet(1, 1, 1_700_000_000)}
	for n := 2; n <= 1100; n++ {
		lines = append(lines, fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":1,"content":"Re","createTime":%d,"parentTweetId":%q}`,
			numbered(n), 1_700_000_000+n, numbered(1)))
	}
	node.Import(lines...)
	users[1].Restrict(numbered(1), "2", "3")
	reply := users[3].Post(vars{"content": "Aside", "parentTweetId": numbered(1), "permissions": apptest.OnlyFor()})
	newest := func() string {
		return users[2].Do(`{ paginateTweets(limit: 1) { nodes { id } } }`, nil).Get("paginateTweets.nodes.0.id").Str
	}
	assert.Equal(t, numbered(1100), newest())
	users[3].Do(setPermissions, vars{"id": reply, "input": permissions(nil, nil)})
	assert.Equal(t, reply, newest())
}
