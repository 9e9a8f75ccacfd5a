package querylimit

import (
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
)

// checkText applies the limits that need no parsing. Long names make spelling suggestions slow, and deep values and
// types take quadratic time to print in an error.
func checkText(source *ast.Source) *gqlerror.Error {
	var nesting, deepest int
	tokens := lexer.New(source)
	for count := 1; ; count++ {
		token, err := tokens.ReadToken()
		if err != nil || token.Kind == lexer.EOF {
			break
		}
		if count > MaxTokens {
			return refuse("the query has more tokens than the limit of %d; "+
				"pass long lists as variables, or split the query", MaxTokens)
		}
		switch token.Kind {
		case lexer.BraceL, lexer.BracketL, lexer.ParenL:
			nesting++
			deepest = max(deepest, nesting)
		case lexer.BraceR, lexer.BracketR, lexer.ParenR:
			nesting--
		case lexer.Name:
			if len(token.Value) > MaxNameLength {
				return refuse("a name on line %d has %d characters, over the limit of %d; shorten it",
					token.Pos.Line, len(token.Value), MaxNameLength)
			}
		}
	}
	if deepest > MaxNesting {
		return refuse("the query nests brackets %d deep, over the limit of %d; flatten it", deepest, MaxNesting)
	}
	return nil
}
