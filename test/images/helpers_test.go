// Package images tests uploads, attachments, avatars and image URLs through the API.
package images

import (
	"context"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

type (
	client = apptest.Client
	vars   = apptest.Vars
)

const (
	tweetFields = "id version content images {" + apptest.ImageFields + "}"

	createTweet = `mutation($input: CreateTweetInput!) {
		tweet: createTweet(createTweetInput: $input) {` + tweetFields + `} }`
	updateTweet = `mutation($id: ID!, $input: UpdateTweetInput!) {
		tweet: updateTweet(id: $id, input: $input) {` + tweetFields + `} }`
	removeTweet = `mutation($id: ID!) { removeTweet(id: $id) }`
	setAvatar   = `mutation($id: ID) { setAvatar(imageId: $id) { avatar {` + apptest.ImageFields + `} } }`
	setAlt      = `mutation($id: ID!, $alt: String) { setImageAlt(id: $id, alt: $alt) {` + apptest.ImageFields + `} }`

	unknownID = "7b0e4a52-6f0c-4c58-9d0a-3f1f6f1f2a11"
)

// upload stores a small image, and gives its id.
func upload(t *testing.T, c *client) string {
	t.Helper()
	return c.Upload(apptest.PNG(t, 4, 3), "").Get("id").Str
}

func uploads(t *testing.T, c *client, count int) []string {
	t.Helper()
	ids := make([]string, count)
	for i := range ids {
		ids[i] = upload(t, c)
	}
	return ids
}

func post(c *client, input vars) gjson.Result {
	return c.Do(createTweet, vars{"input": input}).Get("tweet")
}

func edit(c *client, id string, input vars) gjson.Result {
	return c.Do(updateTweet, vars{"id": id, "input": input}).Get("tweet")
}

func read(c *client, id string) gjson.Result {
	return c.Do(`query($id: ID!) { tweet(id: $id) {`+tweetFields+`} }`, vars{"id": id}).Get("tweet")
}

// onlyFor are permissions that let these users view.
func imageIDs(tweet gjson.Result) (ids []string) {
	for _, id := range tweet.Get("images.#.id").Array() {
		ids = append(ids, id.Str)
	}
	return ids
}

// backdate runs SQL that stands for the passing of time.
func backdate(t *testing.T, node *apptest.Node, statement string, args ...any) {
	t.Helper()
	require.NoError(t, node.App.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
		tx.Touch(changelog.Everything)
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	}))
}

func assertServed(t *testing.T, c *client, image gjson.Result) {
	t.Helper()
	for _, field := range []string{"url", "thumbnailUrl"} {
		assert.Equal(t, http.StatusOK, c.Fetch(image.Get(field).Str).Status, field)
	}
}

func assertGone(t *testing.T, c *client, image gjson.Result) {
	t.Helper()
	for _, field := range []string{"url", "thumbnailUrl"} {
		require.NotEmpty(t, image.Get(field).Str)
		assertLikeMissing(t, c, c.Fetch(image.Get(field).Str))
	}
}

// assertLikeMissing compares a response, headers and all, with that for an image that never was.
func assertLikeMissing(t *testing.T, c *client, response apptest.Response) {
	t.Helper()
	missing := c.Fetch("/image/" + unknownID + "/full")
	require.Equal(t, http.StatusNotFound, missing.Status)
	missing.Header.Del("Date")
	missing.Header.Del("X-Request-Id")
	response.Header.Del("Date")
	response.Header.Del("X-Request-Id")
	assert.Equal(t, missing, response)
}
