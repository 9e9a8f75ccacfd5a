package querylimit

import (
	"context"

	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

const (
	// maxCacheBytes bounds the estimated memory of the parsed queries.
	maxCacheBytes = 64 << 20
	// bytesPerToken is a generous estimate of the memory that a token takes once parsed.
	bytesPerToken = 320
)

// documentCache holds valid documents by their text. It is bounded by size, as one document can outweigh a thousand.
type documentCache struct {
	documents *otter.Cache[string, *ast.QueryDocument]
}

func newDocumentCache() documentCache {
	return documentCache{otter.Must(&otter.Options[string, *ast.QueryDocument]{
		MaximumWeight: maxCacheBytes,
		Weigher:       func(query string, _ *ast.QueryDocument) uint32 { return footprint(query) },
	})}
}

// footprint estimates from above the bytes that a parsed query holds: its text, unescaped copies of its strings, and
// a node for every other character.
func footprint(query string) uint32 {
	tokens := min(len(query)/2+1, MaxTokens)
	return uint32(min(2*len(query)+tokens*bytesPerToken, maxCacheBytes))
}

func (c documentCache) Get(_ context.Context, query string) (*ast.QueryDocument, bool) {
	return c.documents.GetIfPresent(query)
}

func (c documentCache) Add(_ context.Context, query string, doc *ast.QueryDocument) {
	c.documents.Set(query, doc)
}
