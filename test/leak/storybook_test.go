package leak

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// These tests cover what comparing two sites cannot: what is withheld from someone who may see it elsewhere.

func TestACardShowsOnlyWhatIsPublicWhoeverReadsIt(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	readers := []*apptest.Client{site.Client, site.As(outsider), site.As(member), site.As(author)}
	expect := func(featured string, footprints ...any) {
		t.Helper()
		for _, reader := range readers {
			found := reader.Do(`query($slug: String!) { card(slug: $slug) {
				featuredFootprint { id } footprints { nodes { id } }
			} }`, object{"slug": authorsSlug}).Get("card")
			assert.Equal(t, featured, found.Get("featuredFootprint.id").String())
			assert.Equal(t, footprints, found.Get("footprints.nodes.#.id").Value())
		}
	}
	update := func(input object) {
		site.As(author).Do(`mutation($input: UpdateCardInput!) { updateCard(input: $input) { id } }`, object{"input": input})
	}

	expect(authorsNews, firstStep, authorsNews) // secretRoot is pinned
	update(object{"pinnedFootprintId": firstStep})
	expect(firstStep, firstStep, authorsNews)
	assert.JSONEq(t, `{"card":{"pinnedFootprint":null}}`,
		site.As(member).Do(`{ card(slug: "`+authorsSlug+`") { pinnedFootprint { id } } }`, nil).Raw)
	site.setPermissions(firstStep, onlyFor(member, outsider))
	expect(authorsNews, authorsNews)

	update(object{"isOn": false})
	for _, reader := range readers {
		assert.JSONEq(t, `{"card":null}`, reader.Do(`{ card(slug: "`+authorsSlug+`") { id } }`, nil).Raw)
	}
}

// Listing the bowl under its recipient would say who wrote the hidden footprint.
func TestABowlIsReceivedOnlyWhereItsFootprintCanBeSeen(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	bowl := site.As(member).Do(`mutation($input: BowlInput!) { createBowl(input: $input) { id } }`, object{
		"input": object{"footprintId": secretRoot, "content": "Advice", "permissions": onlyFor(author, outsider)},
	}).Get("createBowl.id").String()

	for _, order := range []string{"PUSHES", "NEWEST"} {
		list := func(viewer, of int64, role string) string {
			return site.As(viewer).Do(fmt.Sprintf(
				`{ user(id: %d) { bowls(role: %s, order: %s) { nodes { id } } } }`, of, role, order), nil).Raw
		}
		assert.Contains(t, list(outsider, member, "GIVEN"), bowl)
		assert.Contains(t, list(member, author, "RECEIVED"), bowl)
		assert.JSONEq(t, `{"user":{"bowls":{"nodes":[]}}}`, list(outsider, author, "RECEIVED"))
	}
}

func TestADraftOpensToItsListOnlyOnceItIsPublished(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{admin: true})
	const read = `query($id: ID!) { tweet(id: $id) { images { url thumbnailUrl } cover { url thumbnailUrl } } }`
	const ask = `query($id: ID!) { canViewTweet(tweetId: $id, userId: 3) canEditTweet(tweetId: $id, userId: 3) }`
	draft := object{"id": listedDraft}

	var plainURLs []string
	for _, url := range site.As(author).Do(read, draft).Get("[tweet.images.0.@values,tweet.cover.@values].@flatten").Array() {
		require.Equal(t, http.StatusOK, site.Fetch(url.Str).Status)
		plain, _, _ := strings.Cut(url.Str, passMark)
		plainURLs = append(plainURLs, plain)
	}
	require.Len(t, plainURLs, 4)
	for _, reader := range []*apptest.Client{site.Client, site.As(member), site.As(outsider)} {
		assert.JSONEq(t, `{"tweet":null}`, reader.Do(read, draft).Raw)
		for _, url := range plainURLs {
			assertUnknown(t, reader, url)
		}
	}
	assert.JSONEq(t, `{"canViewTweet":false,"canEditTweet":false}`, site.As(author).Do(ask, draft).Raw)

	site.As(author).Do(`mutation($id: ID!) { publishFootprint(id: $id) { id } }`, draft)
	assert.JSONEq(t, `{"canViewTweet":true,"canEditTweet":true}`, site.As(author).Do(ask, draft).Raw)
	assert.Equal(t, http.StatusOK, site.Fetch(site.As(outsider).Do(read, draft).Get("tweet.cover.url").Str).Status)
	for _, url := range plainURLs {
		assertUnknown(t, site.Client, url)
	}
}

func TestAgesAreToldUnlessTheyAreHidden(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{admin: true})
	ages := func(c *apptest.Client) any {
		return c.Do(`query($ids: [ID!]!) { tweets(ids: $ids) { authorAge } }`, object{"ids": []string{firstStep, publicTweet}}).
			Get("tweets.#.authorAge").Value()
	}
	assert.Equal(t, []any{40.0, 31.0}, ages(site.As(author)))
	for _, reader := range []*apptest.Client{site.Client, site.As(member), site.As(outsider)} {
		assert.Equal(t, []any{nil, 31.0}, ages(reader))
	}
}
