package leak

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// walk is the schema turned into operations.
type walk struct {
	schema     *ast.Schema
	operations []*operation
	// undriven is what the walk met and has no way to use.
	undriven map[string]bool
	// used are the entries of inputs that the walk needed.
	used map[string]bool
}

// operation calls one root field.
type operation struct {
	field    string
	kind     ast.Operation
	document string
	// inputs are its variables, by name.
	inputs map[string]input
	// routes are the paths in its answer that end at a tweet, such as "tweet.replies.nodes".
	routes []string
}

// walkSchema gives an operation for every root field: queries first, then mutations, then subscriptions.
func walkSchema(schema *ast.Schema) *walk {
	w := &walk{schema: schema, undriven: map[string]bool{}, used: map[string]bool{}}
	for _, field := range schema.Subscription.Fields {
		if _, scripted := scripts[field.Name]; !scripted {
			w.undriven["Subscription."+field.Name] = true
		}
	}
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation, schema.Subscription} {
		for _, field := range root.Fields {
			if !strings.HasPrefix(field.Name, "__") && !slices.Contains(testedElsewhere, field.Name) {
				w.operations = append(w.operations, w.operation(root, field))
			}
		}
	}
	slices.SortStableFunc(w.operations, func(a, b *operation) int {
		return slices.Index(runLast, a.field) - slices.Index(runLast, b.field)
	})
	return w
}

func (w *walk) operation(root *ast.Definition, field *ast.FieldDefinition) *operation {
	op := &operation{field: field.Name, kind: ast.Operation(strings.ToLower(root.Name)), inputs: map[string]input{}}
	selection := (&selector{walk: w, op: op, expanded: map[string]bool{}}).field(root, field, nil)
	var variables []string
	for _, name := range slices.Sorted(maps.Keys(op.inputs)) {
		variables = append(variables, fmt.Sprintf("$%s: %s", name, op.inputs[name].declared))
	}
	op.document = fmt.Sprintf("%s%s { %s }", op.kind, parenthesised(variables), selection)
	return op
}

func parenthesised(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "(" + strings.Join(items, ", ") + ")"
}
