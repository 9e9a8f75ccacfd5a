package gqlstream

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"

	"github.com/pharos-server/pharos/graph/gqlhttp"
)

const mediaEventStream = "text/event-stream"

// eventStreamRequest gives the operation of a request that is to be answered with events. For any other it gives nil,
// and leaves the request as it was. That includes a malformed one, since gqlhttp says what is wrong with it.
func eventStreamRequest(r *http.Request) *graphql.RawParams {
	events, others := accepted(strings.Join(r.Header["Accept"], ","))
	if !events {
		return nil
	}
	var params *graphql.RawParams
	switch r.Method {
	case http.MethodGet:
		params = queryStringParams(r.URL.RawQuery)
	case http.MethodPost:
		params = peekBody(r)
	}
	// Some clients list every type that they can read, whatever the operation.
	if params == nil || others && !isSubscription(params) {
		return nil
	}
	return params
}

// accepted says whether an Accept header names event streams, and if so whether it names anything else.
func accepted(accept string) (events, others bool) {
	if !strings.Contains(strings.ToLower(accept), mediaEventStream) {
		return false, false
	}
	for mediaRange := range strings.SplitSeq(accept, ",") {
		media, params, _ := mime.ParseMediaType(mediaRange)
		if quality, err := strconv.ParseFloat(params["q"], 64); err == nil && quality == 0 {
			continue
		}
		events, others = events || media == mediaEventStream, others || media != mediaEventStream
	}
	return events, others
}

func queryStringParams(raw string) *graphql.RawParams {
	values, err := url.ParseQuery(raw)
	if err != nil || len(raw) > gqlhttp.MaxRequestBytes {
		return nil
	}
	// Caches keep the query, and a substring would keep the whole URL with it.
	params := &graphql.RawParams{Query: strings.Clone(values.Get("query")), OperationName: values.Get("operationName")}
	optional := func(name string, into *map[string]any) bool {
		return values.Get(name) == "" || decode([]byte(values.Get(name)), into)
	}
	if !optional("variables", &params.Variables) || !optional("extensions", &params.Extensions) || !hasQuery(params) {
		return nil
	}
	return params
}

func peekBody(r *http.Request) *graphql.RawParams {
	media, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if media != "application/json" || r.ContentLength > gqlhttp.MaxRequestBytes {
		return nil
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, gqlhttp.MaxRequestBytes+1))
	r.Body = struct {
		io.Reader
		io.Closer
	}{io.MultiReader(bytes.NewReader(body), r.Body), r.Body}
	if err != nil || len(body) > gqlhttp.MaxRequestBytes {
		return nil
	}
	return decodeParams(body)
}
