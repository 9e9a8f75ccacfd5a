package safety

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const pictures = `{ reports { nodes { snapshot { images { width alt url thumbnailUrl } } } } }`

func TestReportedPicturesLastAsLongAsTheirReports(t *testing.T) {
	c := start(t)
	admin, author, first, second := c.register("ada"), c.register("ben"), c.register("chen"), c.register("dara")
	c.makeAdmin("ada")
	inline, cover := author.Upload(apptest.PNG(t, 2, 2), "A knife"), author.Upload(apptest.PNG(t, 3, 2), "")
	ids := vars{"inline": inline.Get("id").Str, "cover": cover.Get("id").Str}
	tweet := vars{"id": author.Do(`mutation($inline: ID!, $cover: ID!) {
		createFootprint(input: {occurAt: 20100304, imageIds: [$inline], coverImageId: $cover}) { id }
	}`, ids).Get("createFootprint.id").Str}
	author.Do(`mutation($id: ID!) { publishFootprint(id: $id) { id } }`, tweet)
	first.Do(reportTweet, tweet)
	second.Do(reportTweet, tweet)

	author.Do(`mutation($inline: ID!) { setImageAlt(id: $inline, alt: "A spoon") { id } }`, vars{"inline": ids["inline"]})
	author.Do(`mutation($id: ID!) { removeTweet(id: $id) }`, tweet)
	images := admin.Do(pictures, nil).Get("reports.nodes.0.snapshot.images")
	assert.JSONEq(t, `[[2,3],["A knife",null]]`, images.Get("[#.width,#.alt]").Raw)
	urls := images.Get("[#.url,#.thumbnailUrl].@flatten").Array()
	require.Len(t, urls, 4)
	assertStatus := func(status int, why string) {
		require.NoError(t, c.App.Images.Sweep(t.Context()))
		for _, url := range urls {
			assert.Equal(t, status, c.Fetch(url.Str).Status, why)
			plain, _, _ := strings.Cut(url.Str, "?")
			assert.Equal(t, http.StatusNotFound, c.Fetch(plain).Status, why)
		}
	}
	assertStatus(http.StatusOK, "the tweet is removed")
	assert.Equal(t, http.StatusNotFound, c.Fetch(inline.Get("url").Str).Status, "the author learns of no report")
	author.Fails(notFound, `mutation($id: ID) { setAvatar(imageId: $id) { id } }`, vars{"id": ids["cover"]})
	assert.NotContains(t, author.Request(http.MethodGet, "/download", nil).Body, ids["inline"])

	require.NoError(t, c.App.Accounts.SetAdmin(t.Context(), "ada", false))
	assertStatus(http.StatusNotFound, "no longer an administrator")
	c.makeAdmin("ada")

	const leave = `mutation($password: String) { deleteAccount(password: $password) }`
	first.Do(leave, vars{"password": password})
	assertStatus(http.StatusOK, "another report holds them")
	author.Do(leave, vars{"password": password})
	assertStatus(http.StatusOK, "the author has left, but the reports are open")
	admin.Do(uphold, vars{"id": 1})
	assertStatus(http.StatusNotFound, "the reports are closed")
	assert.Zero(t, c.App.DB.Client.Image.Query().CountX(t.Context()))
	assert.Zero(t, c.App.DB.Client.ReportedImage.Query().CountX(t.Context()))
}
