package api

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestTextLimitsCountCharactersAsAReaderDoes(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	id := ada.Post(vars{"content": "Hello"})
	makeGroup(ada, vars{"name": "Staff"})
	letters := []string{"a", "密", "e\u0301", "कि"}
	anything := append([]string{"🇹🇼", "👨‍👩‍👧‍👦"}, letters...)

	newTweet := func(field string, value any) vars { return vars{"input": with(vars{"content": "Hi"}, field, value)} }
	edit := func(field string, value any) vars { return vars{"id": id, "input": vars{field: value}} }
	input := func(field string, value any) vars { return vars{"input": vars{field: value}} }
	hashtag := func(field string, value any) vars { return newTweet(field, []any{value}) }
	rename := func(field string, value any) vars { return vars{"id": 1, field: value} }
	for _, c := range []struct {
		operation  string
		variables  func(field string, value any) vars
		field      string
		limit      int
		characters []string
	}{
		{createTweet, newTweet, "content", 20_000, anything},
		{createTweet, newTweet, "title", 255, anything},
		{createTweet, newTweet, "location", 255, anything},
		{createTweet, hashtag, "hashtags", 100, letters},
		{updateTweet, edit, "content", 20_000, letters},
		{updateTweet, edit, "title", 255, anything},
		{updateTweet, edit, "location", 255, anything},
		{createGroup, input, "name", 255, anything},
		{renameGroup, rename, "name", 255, anything},
		{updateProfile, input, "userName", 50, letters},
		{updateProfile, input, "firstName", 100, anything},
		{updateProfile, input, "lastName", 100, anything},
	} {
		for _, character := range c.characters {
			ada.Do(c.operation, c.variables(c.field, strings.Repeat(character, c.limit)))
			refusal := ada.Fails(badInput, c.operation, c.variables(c.field, strings.Repeat(character, c.limit+1)))
			assertField(t, c.field, refusal)
			assert.Contains(t, refusal.Get("message").String(), fmt.Sprint(c.limit))
		}
	}

	oneEndlessCharacter := "e" + strings.Repeat("\u0301", 100_000)
	assertField(t, "title", ada.Fails(badInput, createTweet, newTweet("title", oneEndlessCharacter)))
	for _, empty := range []string{"", " \n\t"} {
		assertField(t, "content", ada.Fails(badInput, createTweet, newTweet("content", empty)))
	}
}

func TestATweetHasAHundredHashtagsGivenAndFound(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	var tags []string
	for i := range 101 {
		tags = append(tags, fmt.Sprint("#tag", i))
	}
	split := func(given, all int) vars {
		return vars{"hashtags": tags[:given], "content": "Hello " + strings.Join(tags[given:all], " ")}
	}
	for _, given := range []int{0, 50, 100} {
		assert.Equal(t, tags[:100], texts(readTweet(ada, ada.Post(split(given, 100)), "hashtags").Get("hashtags")))
		assertField(t, "hashtags", ada.Fails(badInput, createTweet, vars{"input": split(given, 101)}))
	}
}

func TestAListHasAThousandIDs(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	var lines []string
	for _, id := range oneTo(1001) {
		lines = append(lines, fmt.Sprintf(`{"type":"user","id":%d,"userName":"user%[1]d"}`, id))
	}
	for _, id := range oneTo(1002) {
		lines = append(lines, fmt.Sprintf(`{"type":"group","id":%d,"name":"Group","creatorId":1}`, id))
	}
	node.Import(lines...)
	ada := node.As(1)

	check := func(field, operation string, variables func(ids []int) vars) {
		ada.Do(operation, variables(oneTo(1000)))
		assertField(t, field, ada.Fails(badInput, operation, variables(oneTo(1001))))
	}
	check("ids", `query($ids: [ID!]!) { tweets(ids: $ids) { id content author { userName } } }`,
		func(ids []int) vars { return vars{"ids": ids} })
	for field, variable := range map[string]string{"userIds": "users", "groupIds": "groups"} {
		check(field, createGroup, func(ids []int) vars { return vars{"input": vars{"name": "Big", field: ids}} })
		check(field, addMembers, func(ids []int) vars { return vars{"id": 1002, variable: ids} })
		check(field, removeMembers, func(ids []int) vars { return vars{"id": 1002, variable: ids} })
	}
	for _, field := range []string{
		"viewPermissionsUserIds", "viewPermissionsGroupIds", "editPermissionsUserIds", "editPermissionsGroupIds",
	} {
		check(field, createTweet, func(ids []int) vars {
			return vars{"input": vars{"content": "Hi", "permissions": with(permissions(&list{}, &list{}), field, ids)}}
		})
	}
}

func TestPagesAreBounded(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	id := ada.Post(vars{"content": "Hello"})
	makeGroup(ada, vars{"name": "Staff"})
	for query, most := range map[string]int{
		`{ paginateTweets(limit: %d) { hasNextPage } }`:                        100,
		`{ myGroups(limit: %d) { hasNextPage } }`:                              100,
		`{ group(id: 1) { members(limit: %d) { hasNextPage } } }`:              100,
		`{ group(id: 1) { subgroups(limit: %d) { hasNextPage } } }`:            100,
		`{ group(id: 1) { users(limit: %d) { id } } }`:                         1000,
		`{ tweet(id: "` + id + `") { replies(limit: %d) { hasNextPage } } }`:   100,
		`{ tweet(id: "` + id + `") { revisions(limit: %d) { hasNextPage } } }`: 100,

		`{ tweet(id: "` + id + `") { permissions { viewUsers(limit: %d) { id } } } }`:  1000,
		`{ tweet(id: "` + id + `") { permissions { viewGroups(limit: %d) { id } } } }`: 1000,
		`{ tweet(id: "` + id + `") { permissions { editUsers(limit: %d) { id } } } }`:  1000,
		`{ tweet(id: "` + id + `") { permissions { editGroups(limit: %d) { id } } } }`: 1000,
	} {
		for _, limit := range []int{1, most} {
			ada.Do(fmt.Sprintf(query, limit), nil)
		}
		for _, limit := range []int{-1, 0, most + 1} {
			assertField(t, "limit", ada.Fails(badInput, fmt.Sprintf(query, limit), nil))
		}
	}

	const numberedPage = `query($page: Int) { paginateTweets(limit: 100, page: $page) { hasNextPage } }`
	ada.Do(numberedPage, vars{"page": 99}) // ends with the 10,000th tweet
	for _, page := range []int{-1, 100, 1<<31 - 1} {
		assertField(t, "page", ada.Fails(badInput, numberedPage, vars{"page": page}))
	}
}

func TestARequestHasAMegabyteAndTwentyOperations(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	body := toJSON(t, vars{"query": whoAmI})
	body = slices.Concat(body, bytes.Repeat([]byte(" "), 1<<20-len(body)))
	assert.JSONEq(t, `{"data":{"me":null}}`, node.Request(http.MethodPost, "/graphql", body).Body)

	_, tooLarge := beginPost(t, node, len(body)+1)
	assert.Equal(t, http.StatusRequestEntityTooLarge, tooLarge.Status)
	assert.Equal(t, badInput, tooLarge.Code())

	assert.EqualValues(t, 20, sendBatch(t, node.Client, 20).Get("#").Int())
	assert.Equal(t, badInput, sendBatch(t, node.Client, 21).Code())
}

func TestAnAnswerHasThirtyTwoMegabytes(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	halfAMegabyte := ada.Post(vars{"content": strings.Repeat("👨‍👩‍👧‍👦", 20_000)})
	copies := func(n int) apptest.Response {
		ids := slices.Repeat([]string{halfAMegabyte}, n)
		return ada.Send(`query($ids: [ID!]!) { tweets(ids: $ids) { content } }`, vars{"ids": ids})
	}
	assert.EqualValues(t, 67, copies(67).Get("data.tweets.#").Int())
	assert.Equal(t, badInput, copies(68).Code())
}
