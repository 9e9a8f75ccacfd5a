package apptest

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// ImageFields selects all of an Image.
const ImageFields = "id url thumbnailUrl width height alt"

// PNG is a black picture of this size.
func PNG(t testing.TB, width, height int) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

// SendFiles is Send as a multipart request, in which each variable that is a []byte goes as a file.
func (c *Client) SendFiles(query string, variables Vars) Response {
	c.t.Helper()
	plain, paths := Vars{}, map[string][]string{}
	var files [][]byte
	for name, value := range variables {
		if file, isFile := value.([]byte); isFile {
			paths[strconv.Itoa(len(files))] = []string{"variables." + name}
			files, value = append(files, file), nil
		}
		plain[name] = value
	}

	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	writeJSON := func(name string, value any) {
		encoded, err := json.Marshal(value)
		assert.NoError(c.t, err)
		assert.NoError(c.t, form.WriteField(name, string(encoded)))
	}
	writeJSON("operations", Vars{"query": query, "variables": plain})
	writeJSON("map", paths)
	for i, file := range files {
		part, _ := form.CreateFormFile(strconv.Itoa(i), "upload") // a buffer takes every write
		_, _ = part.Write(file)
	}
	assert.NoError(c.t, form.Close())
	return c.WithHeader("Content-Type", form.FormDataContentType()).WithHeader("Apollo-Require-Preflight", "true").
		Request(http.MethodPost, "/graphql", body.Bytes())
}

// SendUpload runs uploadImage, whatever comes of it. It is safe to call from any goroutine.
func (c *Client) SendUpload(file []byte, alt string) Response {
	c.t.Helper()
	const query = `mutation($file: Upload!, $alt: String) { uploadImage(file: $file, alt: $alt) {` + ImageFields + `} }`
	return c.SendFiles(query, Vars{"file": file, "alt": alt})
}

// Upload stores an image, and gives its ImageFields. An empty alt is none.
func (c *Client) Upload(file []byte, alt string) gjson.Result {
	c.t.Helper()
	response := c.SendUpload(file, alt)
	require.False(c.t, response.Get("errors").Exists(), response.Body)
	require.Equal(c.t, http.StatusOK, response.Status)
	return response.Get("data.uploadImage")
}

// Fetch gets an image's URL from the client's node as an img tag does: with no token.
func (c *Client) Fetch(imageURL string) Response {
	c.t.Helper()
	parsed, err := url.Parse(imageURL)
	require.NoError(c.t, err)
	tag := *c
	tag.header = c.header.Clone()
	tag.header.Del("Authorization")
	tag.header.Del("X-User-Id")
	return tag.Request(http.MethodGet, parsed.RequestURI(), nil)
}
