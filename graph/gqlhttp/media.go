package gqlhttp

import (
	"mime"
	"strconv"
	"strings"
)

const (
	mediaJSON    = "application/json"
	mediaGraphQL = "application/graphql-response+json"
	mediaForm    = "multipart/form-data"
)

// isJSON reports whether a Content-Type names JSON in UTF-8.
func isJSON(contentType string) bool {
	if contentType == mediaJSON {
		return true
	}
	media, params, err := mime.ParseMediaType(contentType)
	if err != nil || media != mediaJSON {
		return false
	}
	charset := strings.ToLower(params["charset"])
	return charset == "" || charset == "utf-8" || charset == "utf8"
}

// formBoundary gives the boundary of a Content-Type that names a multipart form.
func formBoundary(contentType string) (boundary string, isForm bool) {
	if contentType == mediaJSON {
		return "", false
	}
	media, params, err := mime.ParseMediaType(contentType)
	return params["boundary"], err == nil && media == mediaForm
}

// prefersGraphQLResponse reports whether the Accept headers name the GraphQL media type and rank plain JSON no higher.
// Every other client gets plain JSON, which is more use to it than a 406.
func prefersGraphQLResponse(accept []string) bool {
	var graphQL, plain float64
	for _, header := range accept {
		for mediaRange := range strings.SplitSeq(header, ",") {
			media, params, _ := strings.Cut(mediaRange, ";")
			switch strings.ToLower(strings.TrimSpace(media)) {
			case mediaGraphQL:
				graphQL = quality(params)
			case mediaJSON:
				plain = quality(params)
			}
		}
	}
	return graphQL > 0 && graphQL >= plain
}

// quality returns the q among a media range's parameters, which is 1 unless given.
func quality(params string) float64 {
	for param := range strings.SplitSeq(params, ";") {
		if name, value, _ := strings.Cut(strings.TrimSpace(param), "="); strings.EqualFold(name, "q") {
			if q, err := strconv.ParseFloat(value, 64); err == nil {
				return q
			}
		}
	}
	return 1
}
