package leak

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// A search reads the newest changes itself and the rest from the index, so each state is searched before and after settling.
func TestASearchFindsASecretOnlyWhileItMayBeSeen(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{admin: true})
	reader := site.As(outsider)
	const search = `query($query: String!, $order: SearchOrder!, $filter: FilterTweet) {
		searchTweets(query: $query, orderBy: $order, filter: $filter) { nodes { id } hasNextPage endCursor }
	}`
	searches := []object{
		{"query": marker}, {"query": secretHashtag}, {"query": `"` + secretContent + `"`}, {"query": "common " + marker},
		{"query": "common", "filter": object{"hashtag": secretHashtag}},
		{"query": "common", "filter": object{"location": secretLocation}},
		{"query": "common", "filter": object{"category": "Finance"}},
		{"query": "common", "filter": object{"parentTweetId": secretNews}},
		{"query": marker, "filter": object{"authorId": author}},
	}
	expect := func(isFound bool) {
		t.Helper()
		for range 2 {
			for _, variables := range searches {
				for _, variables["order"] = range []string{"RELEVANCE", "NEWEST"} {
					hits := reader.Do(search, variables).Get("searchTweets").Raw
					if isFound {
						assert.Contains(t, hits, secretComment, variables)
					} else {
						assert.JSONEq(t, `{"nodes":[],"hasNextPage":false,"endCursor":null}`, hits, variables)
					}
				}
			}
			site.settle()
		}
	}
	expect(false)
	site.setPermissions(secretNews, onlyFor(outsider))
	expect(true)
	site.hide(secretNews)
	expect(false)
}

func TestASecretTrendsOnlyWhileItIsPublic(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	// Early on a Monday, recently is last week.
	const twoWeeks = `{ trendingKeywords { word count } last: trendingKeywords(weeksAgo: 1) { word count } }`
	trends := func(userID int64) string { return site.As(userID).Do(twoWeeks, nil).Raw }
	before := trends(outsider)
	assert.Contains(t, before, `"#common"`)
	assert.NotContains(t, before, marker)
	assert.Equal(t, before, trends(author), "not even its author sees it trend")

	site.setPermissions(secretNews, object{"inheritViewPermissions": true, "inheritEditPermissions": true})
	site.settle()
	assert.Contains(t, trends(outsider), `"`+marker+`"`)
	assert.Contains(t, trends(outsider), `"`+secretHashtag+`"`)

	site.hide(secretNews) // with the reply that inherits, and before the worker has run
	assert.Equal(t, before, trends(outsider))
}
