package gqlhttp

import (
	"bytes"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"
)

// request is what a client asked for. A batch of one is still answered with an array.
type request struct {
	operations []graphql.RawParams
	batched    bool
}

func readRequest(w http.ResponseWriter, r *http.Request) (request, *refusal) {
	switch r.Method {
	case http.MethodGet:
		return readQueryString(r.URL.RawQuery)
	case http.MethodPost:
		return readBody(w, r)
	default:
		return request{}, wrongMethod("GET, POST", "send GraphQL requests with GET or POST")
	}
}

func readQueryString(raw string) (request, *refusal) {
	if len(raw) > MaxRequestBytes {
		return request{}, refuse(http.StatusRequestURITooLong, "query",
			"the query string is longer than the limit of %d bytes", MaxRequestBytes)
	}
	values, err := url.ParseQuery(raw)
	if err != nil {
		return request{}, badRequest("query", "the query string is malformed: %v", err)
	}
	for _, name := range [...]string{"query", "operationName", "variables", "extensions"} {
		if !utf8.ValidString(values.Get(name)) {
			return request{}, badRequest(name, "%s is not valid UTF-8", name)
		}
	}
	params, refused := encodedParams{
		// Caches keep the query, and a substring would keep the whole URL with it.
		Query:         strings.Clone(values.Get("query")),
		OperationName: values.Get("operationName"),
		Variables:     []byte(values.Get("variables")),
		Extensions:    []byte(values.Get("extensions")),
	}.decode()
	if refused != nil {
		return request{}, refused
	}
	return request{operations: []graphql.RawParams{params}}, nil
}

func readBody(w http.ResponseWriter, r *http.Request) (request, *refusal) {
	// A page on another site can post forms and plain text freely, but JSON only after a CORS preflight.
	if !isJSON(r.Header.Get("Content-Type")) {
		return request{}, refuse(http.StatusUnsupportedMediaType, "Content-Type",
			"send the body as application/json, in UTF-8")
	}
	if refused := checkEncoding(r.Header); refused != nil {
		return request{}, refused
	}
	if r.ContentLength > MaxRequestBytes {
		return request{}, bodyTooLarge(w)
	}

	body := getBuffer()
	defer putBuffer(body)
	if _, err := body.ReadFrom(http.MaxBytesReader(w, r.Body, MaxRequestBytes)); err != nil {
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return request{}, bodyTooLarge(w)
		}
		return request{}, incompleteBody()
	}
	return decodeBody(bytes.TrimPrefix(body.Bytes(), []byte("\uFEFF")))
}

func checkEncoding(header http.Header) *refusal {
	if coding := header.Get("Content-Encoding"); coding != "" && !strings.EqualFold(coding, "identity") {
		return refuse(http.StatusUnsupportedMediaType, "Content-Encoding", "send the body uncompressed")
	}
	return nil
}

func incompleteBody() *refusal { return badRequest("body", "the body did not arrive in full") }

func bodyTooLarge(w http.ResponseWriter) *refusal {
	// Otherwise net/http reads on, in the hope of using the connection again.
	w.Header().Set("Connection", "close")
	return refuse(http.StatusRequestEntityTooLarge, "body",
		"the body is larger than the limit of %d bytes", MaxRequestBytes)
}
