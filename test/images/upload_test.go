package images

import (
	"encoding/csv"
	"image"
	_ "image/gif"
	_ "image/jpeg"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

func TestAnUploadIsServedScaledAndWithSafeHeaders(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	uploaded := ada.Upload(apptest.PNG(t, 3840, 200), " A night sky ")
	assert.Equal(t, `[1920,100,"A night sky"]`, uploaded.Get("[width,height,alt]").Raw)

	widths := map[string]int{}
	for _, field := range []string{"url", "thumbnailUrl"} {
		response := ada.Fetch(uploaded.Get(field).Str)
		require.Equal(t, http.StatusOK, response.Status)
		config, format, err := image.DecodeConfig(strings.NewReader(response.Body))
		require.NoError(t, err)
		widths[field] = config.Width
		assert.Equal(t, "image/"+format, response.Header.Get("Content-Type"))
		assert.Equal(t, "nosniff", response.Header.Get("X-Content-Type-Options"))
		assert.Contains(t, response.Header.Get("Content-Security-Policy"), "sandbox")
		assert.Equal(t, "private, no-cache", response.Header.Get("Cache-Control"))

		again := ada.WithHeader("If-None-Match", response.Header.Get("ETag")).Fetch(uploaded.Get(field).Str)
		assert.Equal(t, http.StatusNotModified, again.Status)
		part := ada.WithHeader("Range", "bytes=2-5").Fetch(uploaded.Get(field).Str)
		assert.Equal(t, response.Body[2:6], part.Body)
	}
	assert.Equal(t, 1920, widths["url"])
	assert.Less(t, widths["thumbnailUrl"], 1920)
}

func TestAWideGamutPhotographKeepsItsColours(t *testing.T) {
	t.Parallel()
	file, err := os.ReadFile("../../internal/platform/imaging/testdata/quarters-p3.jpg")
	require.NoError(t, err)
	ada := apptest.Start(t).Users(1)[1]
	served, _, err := image.Decode(strings.NewReader(ada.Fetch(ada.Upload(file, "").Get("url").Str).Body))
	require.NoError(t, err)
	r, g, b, _ := served.At(48, 32).RGBA()
	assert.InDeltaSlice(t, []uint32{255, 0, 0}, []uint32{r >> 8, g >> 8, b >> 8}, 8, "the file has 234, 51, 35")
}

func TestEveryPublicSampleWorks(t *testing.T) {
	t.Parallel()
	table, err := os.ReadFile(testenv.SharedData(t, "images/expected.tsv"))
	require.NoError(t, err)
	reader := csv.NewReader(strings.NewReader(string(table)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	require.NoError(t, err)

	ada := apptest.Start(t).Users(1)[1]
	for _, row := range rows[1:] {
		file, err := os.ReadFile(testenv.SharedData(t, "images/"+row[0]))
		require.NoError(t, err)
		uploaded := ada.Upload(file, "")
		assert.Equal(t, row[1], uploaded.Get("width").Raw, row[0])
		assert.Equal(t, row[2], uploaded.Get("height").Raw, row[0])
		assertServed(t, ada, uploaded)
	}
}

func TestUploadsThatAreRefusedStoreNothing(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(1)
	picture := apptest.PNG(t, 4, 3)

	assert.Equal(t, "UNAUTHENTICATED", users[0].SendUpload(picture, "").Code())
	assert.Equal(t, "BAD_USER_INPUT", users[1].SendUpload([]byte("<svg/>"), "").Code())
	assert.Equal(t, "BAD_USER_INPUT", users[1].SendUpload(nil, "").Code())
	assert.Equal(t, "BAD_USER_INPUT", users[1].SendUpload(picture, strings.Repeat("é", 1501)).Code())
	users[1].Fails("BAD_USER_INPUT", `mutation($file: Upload!) { uploadImage(file: $file) { id } }`,
		vars{"file": "text"})

	large := users[1].SendUpload(make([]byte, 20<<20+1), "")
	assert.Equal(t, "BAD_USER_INPUT", large.Code())
	assert.Contains(t, large.Body, "20 MB")

	assert.Zero(t, node.App.DB.Client.Image.Query().CountX(t.Context()))
}

func TestOneFileCanServeTwoFields(t *testing.T) {
	t.Parallel()
	response := apptest.Start(t).Users(1)[1].SendFiles(
		`mutation($file: Upload!) { a: uploadImage(file: $file) { width } b: uploadImage(file: $file) { width } }`,
		vars{"file": apptest.PNG(t, 4, 3)})
	assert.JSONEq(t, `{"data":{"a":{"width":4},"b":{"width":4}}}`, response.Body)
}

func TestUnusedUploadsAreCappedForEachPerson(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	ids := uploads(t, users[1], 100)
	assert.Equal(t, "RATE_LIMITED", users[1].SendUpload(apptest.PNG(t, 4, 3), "").Code())
	upload(t, users[2])

	post(users[1], vars{"content": "", "imageIds": ids[:1]})
	upload(t, users[1])
}

func TestOnlyTheUploaderChangesAltText(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	id := upload(t, users[1])
	hidden := users[2].Fails("NOT_FOUND", setAlt, vars{"id": id, "alt": "Mine"})
	assert.Equal(t, users[2].Fails("NOT_FOUND", setAlt, vars{"id": unknownID}).Raw, hidden.Raw)

	tweet := post(users[1], vars{"content": "", "imageIds": []string{id}}).Get("id").Str
	users[2].Fails("FORBIDDEN", setAlt, vars{"id": id, "alt": "Mine"})
	users[0].Fails("UNAUTHENTICATED", setAlt, vars{"id": id, "alt": "Mine"})

	changed := users[1].Do(setAlt, vars{"id": id, "alt": "A cat"}).Get("setImageAlt")
	assert.Equal(t, "A cat", changed.Get("alt").Str)
	assert.Equal(t, changed.Raw, read(users[0], tweet).Get("images.0").Raw)
	users[1].Do(setAlt, vars{"id": id})
	assert.Equal(t, "null", read(users[0], tweet).Get("images.0.alt").Raw)
}

func TestAnAvatarIsPublicUntilItIsReplaced(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	ada, ids := users[1], uploads(t, users[1], 2)
	tweet := post(ada, vars{"content": "Hello"}).Get("id").Str
	shown := func() string {
		query := `query($id: ID!) { tweet(id: $id) { author { avatar {` + apptest.ImageFields + `} } } }`
		return users[0].Do(query, vars{"id": tweet}).Get("tweet.author.avatar").Raw
	}
	assert.Equal(t, "null", shown())
	users[2].Fails("NOT_FOUND", setAvatar, vars{"id": ids[0]})

	first := ada.Do(setAvatar, vars{"id": ids[0]}).Get("setAvatar.avatar")
	ada.Do(setAvatar, vars{"id": ids[0]})
	ada.Fails("NOT_FOUND", setAvatar, vars{"id": unknownID})
	ada.Fails("NOT_FOUND", createTweet, vars{"input": vars{"content": "", "imageIds": ids[:1]}})
	assert.Equal(t, first.Raw, shown())
	assertServed(t, users[0], first)

	second := ada.Do(setAvatar, vars{"id": ids[1]}).Get("setAvatar.avatar")
	assert.Equal(t, second.Raw, shown())
	assertGone(t, ada, first)

	ada.Do(setAvatar, nil)
	assert.Equal(t, "null", shown())
	assertGone(t, ada, second)
}
