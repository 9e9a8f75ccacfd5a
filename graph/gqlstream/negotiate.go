package gqlstream

import (
	"bytes"
	"io"
	"mime"
	"net/http"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/graph/querylimit"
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
		params = gqlhttp.DecodeQueryString(r.URL.RawQuery)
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

// isSubscription looks at the syntax alone, as the request has not been admitted yet.
func isSubscription(params *graphql.RawParams) bool {
	if !strings.Contains(params.Query, string(ast.Subscription)) {
		return false
	}
	doc, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: params.Query}, querylimit.MaxTokens)
	if err != nil {
		return false
	}
	chosen := doc.Operations.ForName(params.OperationName)
	return chosen != nil && chosen.Operation == ast.Subscription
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
	return gqlhttp.DecodeOperation(body)
}
