package leak

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// lists all differ in content or order. Each is a selection with a page named `page` in it.
var lists = []string{
	`page: paginateTweets(limit: 1, after: $after) {...}`,
	`page: paginateTweets(limit: 1, after: $after, filter: {authorId: 1}) {...}`,
	`page: paginateTweets(limit: 1, after: $after, filter: {authorId: 2}) {...}`,
	`page: paginateTweets(limit: 1, after: $after, filter: {hashtag: "common"}) {...}`,
	`page: paginateTweets(limit: 1, after: $after, filter: {category: News}) {...}`,
	`page: paginateTweets(limit: 1, after: $after, filter: {location: "Harbour"}) {...}`,
	`page: feed(limit: 1, after: $after) {...}`,
	`page: feed(limit: 1, after: $after, kind: FOLLOWING) {...}`,
	`page: feed(limit: 1, after: $after, kind: HISTORY) {...}`,
	`page: feed(limit: 1, after: $after, kind: FAVORITES) {...}`,
	`page: thread(limit: 1, after: $after, id: "` + publicTweet + `") {...}`,
	`page: thread(limit: 1, after: $after, id: "` + secretRoot + `") {...}`,
	`user(id: 1) { page: followers(limit: 1, after: $after) {...} }`,
	`user(id: 2) { page: followers(limit: 1, after: $after) {...} }`,
	`user(id: 1) { page: followees(limit: 1, after: $after) {...} }`,
	`user(id: 3) { page: tweets(limit: 1, after: $after) {...} }`,
	`user(id: 1) { page: storybook(limit: 1, after: $after) {...} }`,
	`user(id: 1) { page: storybook(limit: 1, after: $after, latestFirst: true) {...} }`,
	`user(id: 2) { page: storybook(limit: 1, after: $after) {...} }`,
	`user(id: 1) { page: drafts(limit: 1, after: $after) {...} }`,
	`card(slug: "` + authorsSlug + `") { page: footprints(limit: 1, after: $after) {...} }`,
	`user(id: 1) { page: bowls(limit: 1, after: $after) {...} }`,
	`user(id: 1) { page: bowls(limit: 1, after: $after, role: GIVEN) {...} }`,
	`user(id: 1) { page: bowls(limit: 1, after: $after, order: NEWEST) {...} }`,
	`tweet(id: "` + publicTweet + `") { page: bowls(limit: 1, after: $after) {...} }`,
	`tweet(id: "` + ownStep + `") { page: bowls(limit: 1, after: $after) {...} }`,
	`page: searchTweets(limit: 1, after: $after, query: "common") {...}`,
	`page: searchTweets(limit: 1, after: $after, query: "common", orderBy: NEWEST) {...}`,
	`page: searchTweets(limit: 1, after: $after, query: "common", filter: {authorId: 1}) {...}`,
	`page: searchTweets(limit: 1, after: $after, query: "` + marker + `") {...}`,
	`page: notifications(limit: 1, after: $after) {...}`,
	`page: myGroups(limit: 1, after: $after) {...}`,
	`tweet(id: "` + publicTweet + `") { page: replies(limit: 1, after: $after) {...} }`,
	`tweet(id: "` + secretRoot + `") { page: replies(limit: 1, after: $after) {...} }`,
	`tweet(id: "` + secretRoot + `") { page: revisions(limit: 1, after: $after) {...} }`,
	`tweet(id: "` + sharedTweet + `") { page: revisions(limit: 1, after: $after) {...} }`,
	`group(id: 1) { page: members(limit: 1, after: $after) {...} }`,
	`group(id: 1) { page: members(limit: 1, after: $after, direct: true) {...} }`,
	`group(id: 3) { page: members(limit: 1, after: $after) {...} }`,
	`group(id: 1) { page: subgroups(limit: 1, after: $after) {...} }`,
	`group(id: 3) { page: subgroups(limit: 1, after: $after) {...} }`,
}

func listQuery(list string) string {
	return "query($after: String) { " + strings.Replace(list, "...", " endCursor ", 1) + " }"
}

func firstCursor(t *testing.T, c *apptest.Client, list string) string {
	t.Helper()
	found := c.Do(listQuery(list), nil).Get("@dig:endCursor|0").String()
	require.NotEmpty(t, found, list)
	return found
}

func TestACursorWorksOnlyOnItsOwnList(t *testing.T) {
	t.Parallel()
	insider := siteWithSecrets(t, role{}).As(author)
	for _, from := range lists {
		after := object{"after": firstCursor(t, insider, from)}
		for _, to := range lists {
			if to == from {
				insider.Do(listQuery(to), after)
			} else {
				insider.Fails("BAD_USER_INPUT", listQuery(to), after)
			}
		}
	}
}

func TestACursorCannotBeReadOrAltered(t *testing.T) {
	t.Parallel()
	site, twin := siteWithSecrets(t, role{}), siteWithSecrets(t, role{})
	timeline := lists[0]
	genuine := firstCursor(t, site.Client, timeline)
	sealed, err := base64.RawURLEncoding.DecodeString(genuine)
	require.NoError(t, err)

	position := longAgo + recently + 2 // the time of the newest public tweet
	assert.NotContains(t, string(sealed), strconv.Itoa(position))
	assert.NotContains(t, string(sealed), string(binary.BigEndian.AppendUint32(nil, uint32(position))))

	// The same place under another secret has another cursor, so the cursor is no mere encoding of the place.
	foreign := firstCursor(t, twin.Client, timeline)
	assert.NotEqual(t, genuine, foreign)
	site.Fails("BAD_USER_INPUT", listQuery(timeline), object{"after": foreign})

	for i := range sealed {
		sealed[i] ^= 1
		site.Fails("BAD_USER_INPUT", listQuery(timeline), object{"after": base64.RawURLEncoding.EncodeToString(sealed)})
		sealed[i] ^= 1
	}
}

func TestAnInsidersCursorOpensNothing(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	after := firstCursor(t, site.As(author), lists[0])
	page := site.Do(fmt.Sprintf(`{ paginateTweets(after: %q) { nodes { id } } }`, after), nil)
	assert.Equal(t, []any{membersNews, authorsNews, ownTweet, publicTweet, openBowl, ownStep, firstStep, openAnswer, openedRoot},
		page.Get("paginateTweets.nodes.#.id").Value())
}

func TestACursorOfAFeedOrInboxWorksOnlyForItsReader(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	insider, other := site.As(author), site.As(outsider)
	for _, list := range lists {
		if strings.Contains(list, "feed(") || strings.Contains(list, "notifications(") {
			other.Fails("BAD_USER_INPUT", listQuery(list), object{"after": firstCursor(t, insider, list)})
		}
	}
}
