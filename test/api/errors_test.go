package api

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const goText = `(?i)strconv|json\.|reflect|interface ?\{|map\[|\[\]\w|float64|int(32|64)|unmarshal|\.go:|%!|<nil>|` +
	`\b(slice|map|bool)\b`

func TestAValueOfTheWrongTypeGetsACodeAndNoGoText(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	check := func(operation string, variables vars) {
		t.Helper()
		response := ada.Send(operation, variables)
		assert.Contains(t, []string{badInput, "GRAPHQL_VALIDATION_FAILED"}, response.Code(),
			"%s %v: %s", operation, variables, response.Body)
		assert.NotRegexp(t, goText, response.Get("errors.#.message").Raw, "%s %v", operation, variables)
	}

	object, array := vars{"a": 1}, []any{vars{"a": 1}}
	for operation, values := range map[string][]any{
		`query($v: ID!) { user(id: $v) { id } }`:                        {nil, true, object, array},
		`query($v: [ID!]!) { tweets(ids: $v) { id } }`:                  {true, object, array, []any{nil}},
		`query($v: Int!) { paginateTweets(limit: $v) { hasNextPage } }`: {"ten", true, 1.5, 1e30, object, array},
		`query($v: String!) { userByName(userName: $v) { id } }`:        {nil, true, object, array},
		`mutation($v: Boolean!) { logout(everywhere: $v) }`:             {"yes", 1, object, array},
		`query($v: FilterTweet) { paginateTweets(filter: $v) { hasNextPage } }`: {
			"all", 1, object, array, vars{"category": "Cooking"}, vars{"category": 1}, vars{"authorId": object},
		},
		`mutation($v: CreateTweetInput!) { createTweet(createTweetInput: $v) { id } }`: {
			vars{}, vars{"content": object}, vars{"content": "Hi", "category": object},
			vars{"content": "Hi", "hashtags": array}, vars{"content": "Hi", "permissions": "private"},
		},
	} {
		for _, value := range values {
			check(operation, vars{"v": value})
		}
	}
	for _, operation := range []string{
		`{ user(id: 1.5) { id } }`,
		`{ user(id: {a: 1}) { id } }`,
		`{ paginateTweets(limit: "ten") { hasNextPage } }`,
		`{ paginateTweets(page: 99999999999999999999) { hasNextPage } }`,
		`{ paginateTweets(filter: {category: Cooking}) { hasNextPage } }`,
		`mutation { createTweet(createTweetInput: {content: "Hi", category: 99999999999999999999}) { id } }`,
	} {
		check(operation, nil)
	}
}

// Not parallel: it replaces the process's logger.
func TestAnInternalErrorIsLoggedAndNeverSent(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(log, nil)))

	node := apptest.Start(t)
	ada := node.Users(1)[1]
	id := ada.Post(vars{"content": "Before"})
	_, err = node.App.DB.Writer.ExecContext(t.Context(), "DROP TABLE revisions")
	require.NoError(t, err)

	refusal := ada.Fails("INTERNAL", updateTweet, vars{"id": id, "input": vars{"content": "After"}})
	assert.Equal(t, "internal server error", refusal.Get("message").String())
	assert.NotContains(t, refusal.Raw, "revisions")
	assert.JSONEq(t, `{"content":"Before"}`, readTweet(ada, id, "content").Raw)

	logged, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	assert.Contains(t, string(logged), "revisions")
}
