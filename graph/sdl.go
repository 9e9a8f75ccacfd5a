package graph

import (
	"strings"

	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/pharos-server/pharos/graph/generated"
)

// SDL is the served schema as one document, with its extensions merged and without what is built into GraphQL.
func SDL() string {
	var sdl strings.Builder
	formatter.NewFormatter(&sdl, formatter.WithIndent("  ")).FormatSchema(generated.NewExecutableSchema(generated.Config{}).Schema())
	return sdl.String()
}
