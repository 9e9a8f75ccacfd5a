// Package playground serves GraphiQL with a tab for each example operation.
package playground

import (
	"embed"
	"encoding/json"
	"html/template"
	"io/fs"
	"net/http"
	"slices"
)

//go:embed page.html examples
var files embed.FS

var page = template.Must(template.ParseFS(files, "page.html"))

// Examples work on any installation, in order, once the token from the first is set as a header.
var Examples = ReadExamples(files)

// Options are what the playground opens with.
type Options struct {
	Examples []string
	Headers  map[string]string
}

// ReadExamples gives the operations in the embedded folder "examples", in the order of their file names.
func ReadExamples(folder embed.FS) []string {
	names, _ := fs.Glob(folder, "examples/*.graphql") // the pattern is well formed
	examples := make([]string, len(names))
	for i, name := range slices.Sorted(slices.Values(names)) {
		text, _ := folder.ReadFile(name) // it was just listed, and is in memory
		examples[i] = string(text)
	}
	return examples
}

// New serves the page. Its scripts come from a CDN, pinned by their hashes.
func New(options Options) http.Handler {
	type tab struct {
		Query   string `json:"query"`
		Headers string `json:"headers"`
	}
	var headers []byte
	if options.Headers != nil {
		headers, _ = json.Marshal(options.Headers) // cannot fail on strings
	}
	tabs := make([]tab, len(options.Examples))
	for i, example := range options.Examples {
		tabs[i] = tab{Query: example, Headers: string(headers)}
	}
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", "frame-ancestors 'none'; connect-src 'self'")
		_ = page.Execute(w, tabs) // fails only if the client has gone
	})
}
