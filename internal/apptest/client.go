package apptest

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Vars are an operation's variables.
type Vars = map[string]any

// Client calls the API over HTTP as one person.
type Client struct {
	// URL is the server's, with no path.
	URL    string
	header http.Header
	http   *http.Client
	t      testing.TB
}

// NewClient is a signed-out client of the server at url.
func NewClient(t testing.TB, url string) *Client {
	transport := &http.Transport{MaxIdleConnsPerHost: 64}
	t.Cleanup(transport.CloseIdleConnections)
	return &Client{URL: url, header: http.Header{}, http: &http.Client{Transport: transport}, t: t}
}

// WithHeader is a copy of the client that also sends this header.
func (c *Client) WithHeader(name, value string) *Client {
	other := *c
	other.header = c.header.Clone()
	other.header.Set(name, value)
	return &other
}

// WithToken is a copy of the client that sends this token.
func (c *Client) WithToken(token string) *Client {
	return c.WithHeader("Authorization", "Bearer "+token)
}

// On is the same person on another node.
func (c *Client) On(node *Node) *Client {
	other := *node.Client
	other.header, other.t = c.header, c.t
	return &other
}

// For is a copy of the client that reports failures to a subtest.
func (c *Client) For(t testing.TB) *Client {
	other := *c
	other.t = t
	return &other
}

// Response is an answer of the server.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Get reads the body by a path such as "data.tweet.id" or "data.tweets.#.id".
func (r Response) Get(path string) gjson.Result { return gjson.Get(r.Body, path) }

// Code is that of the first error, or empty.
func (r Response) Code() string { return r.Get("errors.0.extensions.code").String() }

// Request sends any request, and is safe to call from any goroutine. A failure to connect has status 0.
func (c *Client) Request(method, path string, body []byte) Response {
	c.t.Helper()
	response, err := c.roundTrip(method, path, body)
	if err != nil {
		c.t.Errorf("%s %s: %v", method, path, err)
	}
	return response
}

func (c *Client) roundTrip(method, path string, body []byte) (Response, error) {
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	request.Header = c.header.Clone()
	if body != nil && request.Header.Get("Content-Type") == "" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return Response{}, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	return Response{Status: response.StatusCode, Header: response.Header, Body: string(answer)}, err
}

// Send runs an operation, whatever comes of it. It is safe to call from any goroutine.
func (c *Client) Send(query string, variables Vars) Response {
	c.t.Helper()
	body, err := json.Marshal(Vars{"query": query, "variables": variables})
	if err != nil {
		c.t.Errorf("encoding the variables: %v", err)
	}
	return c.Request(http.MethodPost, "/graphql", body)
}

// Do runs an operation that must succeed, and gives its data.
func (c *Client) Do(query string, variables Vars) gjson.Result {
	c.t.Helper()
	response := c.Send(query, variables)
	require.False(c.t, response.Get("errors").Exists(), "%s\n%v\n%s", query, variables, response.Body)
	require.Equal(c.t, http.StatusOK, response.Status)
	return response.Get("data")
}

// Fails runs an operation that must be refused with this code, and gives the error.
func (c *Client) Fails(code, query string, variables Vars) gjson.Result {
	c.t.Helper()
	response := c.Send(query, variables)
	require.Equal(c.t, code, response.Code(), "%s\n%s", query, response.Body)
	return response.Get("errors.0")
}
