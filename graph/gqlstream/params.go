package gqlstream

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/pharos-server/pharos/graph/querylimit"
)

// decodeParams reads one operation, and gives nil if it is malformed.
func decodeParams(data []byte) *graphql.RawParams {
	var params graphql.RawParams
	if !decode(data, &params) || !hasQuery(&params) {
		return nil
	}
	return &params
}

// decode keeps numbers as json.Number, since a float64 would round a large id.
func decode(data []byte, into any) bool {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return utf8.Valid(data) && json.Valid(data) && decoder.Decode(into) == nil
}

func hasQuery(params *graphql.RawParams) bool {
	return params.Query != "" || params.Extensions["persistedQuery"] != nil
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

// usesDefer finds fields that gqlgen would hold back, to be sent later with no check of access.
func usesDefer(op *graphql.OperationContext) bool {
	return defers(op.Operation.SelectionSet) ||
		slices.ContainsFunc(op.Doc.Fragments, func(f *ast.FragmentDefinition) bool { return defers(f.SelectionSet) })
}

func defers(set ast.SelectionSet) bool {
	return slices.ContainsFunc(set, func(selection ast.Selection) bool {
		switch s := selection.(type) {
		case *ast.Field:
			return defers(s.SelectionSet)
		case *ast.InlineFragment:
			return s.Directives.ForName("defer") != nil || defers(s.SelectionSet)
		case *ast.FragmentSpread:
			return s.Directives.ForName("defer") != nil
		default:
			return false
		}
	})
}
