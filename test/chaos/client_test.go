//go:build linux

package chaos

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

type vars = map[string]any

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// kind is a sort of request.
type kind string

const (
	single       kind = "single read"
	list         kind = "list"
	search       kind = "search"
	imageBytes   kind = "image"
	subscription kind = "subscription"
	write        kind = "write"
	upload       kind = "upload"
	roleModels   kind = "role models"
)

// The failures that a fault may cause. After either, a write may or may not have happened.
const (
	unavailable = "UNAVAILABLE"
	noAnswer    = "no answer"
)

// client is one person on one node. Unlike apptest's, it expects to fail, and it records every call.
type client struct {
	history *history
	node    string
	token   string
	timeout time.Duration
}

// answer is how a call ended.
type answer struct {
	call
	body string
}

func (a answer) ok() bool { return a.failure == "" }

func (a answer) get(path string) gjson.Result { return gjson.Get(a.body, "data."+path) }

func (c client) send(k kind, query string, variables vars) answer {
	body, _ := json.Marshal(vars{"query": query, "variables": variables}) // plain values always encode
	return c.do(k, http.MethodPost, "/graphql", "application/json", body)
}

func (c client) upload() answer {
	var body bytes.Buffer // it takes every write
	form := multipart.NewWriter(&body)
	_ = form.WriteField("operations",
		`{"query":"mutation($f: Upload!) { uploadImage(file: $f) { id url } }","variables":{"f":null}}`)
	_ = form.WriteField("map", `{"0":["variables.f"]}`)
	file, _ := form.CreateFormFile("0", "black.png")
	_ = png.Encode(file, image.NewGray(image.Rect(0, 0, 8, 8)))
	_ = form.Close()
	return c.do(upload, http.MethodPost, "/graphql", form.FormDataContentType(), body.Bytes())
}

// fetch asks this node for an image, as an img tag does. One that is hidden gives an empty body.
func (c client) fetch(imageURL string) answer {
	parsed, err := url.Parse(imageURL)
	if err != nil {
		panic(err)
	}
	c.token = ""
	return c.do(imageBytes, http.MethodGet, parsed.RequestURI(), "", nil)
}

func (c client) request(ctx context.Context, method, path, contentType string, body []byte) *http.Request {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+c.node+path, bytes.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Header.Set("Content-Type", contentType)
	if c.token != "" {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	return request
}

func (c client) do(k kind, method, path, contentType string, body []byte) answer {
	ctx, cancel := context.WithTimeout(context.Background(), c.timeout)
	defer cancel()
	a := answer{call: call{kind: k, began: c.history.now(), failure: noAnswer}}
	if response, err := web.Do(c.request(ctx, method, path, contentType, body)); err == nil {
		text, err := io.ReadAll(response.Body)
		if _ = response.Body.Close(); err == nil {
			a.body, a.failure = judge(k, response.StatusCode, string(text))
		}
	}
	a.ended = c.history.now()
	c.history.called(a)
	return a
}

func judge(k kind, status int, text string) (body, failure string) {
	switch code := gjson.Get(text, "errors.0.extensions.code").Str; {
	case k == imageBytes && status == http.StatusNotFound:
		return "", ""
	case status == http.StatusServiceUnavailable:
		return text, unavailable
	case status == http.StatusTooManyRequests:
		return text, "RATE_LIMITED"
	case status == http.StatusOK:
		return text, code
	default:
		return text, cmp.Or(code, "status "+strconv.Itoa(status))
	}
}
