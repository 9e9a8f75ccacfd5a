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
	mutation bool
	document string
	// inputs are its variables, by name.
	inputs map[string]input
	// routes are the paths in its answer that end at a tweet, such as "tweet.replies.nodes".
	routes []string
}

// walkSchema gives an operation for every root field: queries first, then mutations.
func walkSchema(schema *ast.Schema) *walk {
	w := &walk{schema: schema, undriven: map[string]bool{}, used: map[string]bool{}}
	if schema.Subscription != nil {
		w.undriven["subscriptions"] = true
	}
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation} {
		for _, field := range root.Fields {
			if !strings.HasPrefix(field.Name, "__") {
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
	op := &operation{field: field.Name, mutation: root == w.schema.Mutation, inputs: map[string]input{}}
	selection := (&selector{walk: w, op: op, expanded: map[string]bool{}}).field(root, field, nil)
	var variables []string
	for _, name := range slices.Sorted(maps.Keys(op.inputs)) {
		variables = append(variables, fmt.Sprintf("$%s: %s", name, op.inputs[name].declared))
	}
	op.document = fmt.Sprintf("%s%s { %s }", strings.ToLower(root.Name), parenthesised(variables), selection)
	return op
}

// selector writes the selection of one operation.
type selector struct {
	*walk
	op       *operation
	expanded map[string]bool
}

func (s *selector) field(owner *ast.Definition, field *ast.FieldDefinition, above ast.FieldList) string {
	call := field.Name + parenthesised(s.arguments(owner, field, len(above) > 0))
	result := s.schema.Types[field.Type.Name()]
	if result.IsLeafType() {
		return call
	}
	if result.IsAbstractType() {
		s.undriven[owner.Name+"."+field.Name] = true
	}
	path := append(slices.Clone(above), field)
	if result.Name == "Tweet" {
		s.op.routes = append(s.op.routes, route(path))
	}
	return call + " { " + s.fields(result, path) + " }"
}

// fields selects every plain field, and every way to a tweet that the path has not taken yet. Other objects are
// selected only where their owner first appears, which keeps the operation within the cost limit.
func (s *selector) fields(owner *ast.Definition, path ast.FieldList) string {
	first := !s.expanded[owner.Name]
	s.expanded[owner.Name] = true
	var selected []string
	for _, field := range owner.Fields {
		result := s.schema.Types[field.Type.Name()]
		worthFollowing := first || s.reachesTweet(result, map[string]bool{})
		if result.IsLeafType() || field.Name == "nodes" || worthFollowing && !slices.Contains(path, field) {
			selected = append(selected, s.field(owner, field, path))
		}
	}
	return strings.Join(selected, " ")
}

func (s *selector) arguments(owner *ast.Definition, field *ast.FieldDefinition, nested bool) (written []string) {
	for _, argument := range field.Arguments {
		if nested && argument.Name == "after" {
			continue // one cursor cannot suit every object on a page
		}
		in := s.input(owner.Name+"."+field.Name, argument.Name, argument.Type, argument.DefaultValue)
		if argument.Name == "limit" {
			// The default sizes, multiplied together, would exceed the cost limit.
			in.samples, in.required = s.limits(field), true
		}
		variable := argument.Name
		if nested {
			variable = owner.Name + "_" + field.Name + "_" + argument.Name
		}
		s.op.inputs[variable] = in
		written = append(written, argument.Name+": $"+variable)
	}
	return written
}

// limits include a page of one, which shows something hidden through hasNextPage if anything does.
func (w *walk) limits(list *ast.FieldDefinition) samples {
	if w.reachesTweet(w.schema.Types[list.Type.Name()], map[string]bool{}) {
		return oneOf(5, 1)
	}
	return oneOf(2, 1)
}

func (w *walk) reachesTweet(from *ast.Definition, seen map[string]bool) bool {
	if from.Name == "Tweet" || seen[from.Name] {
		return from.Name == "Tweet"
	}
	seen[from.Name] = true
	return slices.ContainsFunc(from.Fields, func(field *ast.FieldDefinition) bool {
		return w.reachesTweet(w.schema.Types[field.Type.Name()], seen)
	})
}

func route(path ast.FieldList) string {
	names := make([]string, len(path))
	for i, field := range path {
		names[i] = field.Name
	}
	return strings.Join(names, ".")
}

func parenthesised(items []string) string {
	if len(items) == 0 {
		return ""
	}
	return "(" + strings.Join(items, ", ") + ")"
}
