package gqlhttp

import (
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

const deferDirective = "defer"

// IgnoreDefer makes deferred fields part of the first response, as a server is free to do. gqlgen would hold them
// back for later responses, which one JSON body cannot carry and a stream would send with no check of access. The
// document is cached and shared, so op gets a copy.
func IgnoreDefer(op *graphql.OperationContext) {
	if !strings.Contains(op.RawQuery, deferDirective) {
		return
	}
	operation := *op.Operation
	operation.SelectionSet = withoutDefer(operation.SelectionSet)
	doc := &ast.QueryDocument{Operations: ast.OperationList{&operation}}
	for _, shared := range op.Doc.Fragments {
		fragment := *shared
		fragment.SelectionSet = withoutDefer(fragment.SelectionSet)
		doc.Fragments = append(doc.Fragments, &fragment)
	}
	op.Doc, op.Operation = doc, &operation
}

func withoutDefer(set ast.SelectionSet) ast.SelectionSet {
	set = slices.Clone(set)
	for i, selection := range set {
		switch shared := selection.(type) {
		case *ast.Field:
			field := *shared
			field.SelectionSet = withoutDefer(field.SelectionSet)
			set[i] = &field
		case *ast.InlineFragment:
			fragment := *shared
			fragment.Directives = otherDirectives(fragment.Directives)
			fragment.SelectionSet = withoutDefer(fragment.SelectionSet)
			set[i] = &fragment
		case *ast.FragmentSpread:
			spread := *shared
			spread.Directives = otherDirectives(spread.Directives)
			set[i] = &spread
		}
	}
	return set
}

func otherDirectives(list ast.DirectiveList) ast.DirectiveList {
	return slices.DeleteFunc(slices.Clone(list), func(d *ast.Directive) bool { return d.Name == deferDirective })
}
