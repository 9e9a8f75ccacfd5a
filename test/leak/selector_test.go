package leak

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// selector writes the selection of one operation.
type selector struct {
	*walk
	op       *operation
	expanded map[string]bool
	// aside is set below one of the sideWays.
	aside bool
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
	if _, isSideWay := sideWays[owner.Name+"."+field.Name]; isSideWay {
		s = &selector{walk: s.walk, op: s.op, expanded: s.expanded, aside: true}
	}
	if result.Name == "Tweet" {
		s.op.routes = append(s.op.routes, route(path))
	}
	return call + " { " + s.fields(result, path) + " }"
}

// fields selects every plain field, and every way to a tweet that the path has not taken yet. Other objects are
// selected only where their owner first appears, which keeps the operation within the cost limit.
//
// Users lead to tweets and nearly everything leads to users, so they count among those other objects, and a path that
// has gone through one goes on only to what is new.
func (s *selector) fields(owner *ast.Definition, path ast.FieldList) string {
	last := s.aside && owner.Name == "Tweet"
	first := !last && !s.expanded[owner.Name]
	if first {
		s.expanded[owner.Name] = true
	}
	pastUser := slices.ContainsFunc(path[1:], func(f *ast.FieldDefinition) bool { return f.Type.Name() == "User" })
	var selected []string
	for _, field := range owner.Fields {
		result := s.schema.Types[field.Type.Name()]
		if roots, isCostly := costlyValues[owner.Name+"."+field.Name]; isCostly && !slices.Contains(roots, s.op.field) {
			continue
		}
		worthFollowing := first || !last && !pastUser && s.reachesTweet(result, map[string]bool{})
		if roots, isSideWay := sideWays[owner.Name+"."+field.Name]; isSideWay {
			worthFollowing = first && slices.Contains(roots, s.op.field)
		}
		if s.isPlain(result) || field.Name == "nodes" || worthFollowing && !slices.Contains(path, field) {
			selected = append(selected, s.field(owner, field, path))
		}
	}
	return strings.Join(selected, " ")
}

// isPlain is true of a value, and of an object that has only values, such as an image.
func (w *walk) isPlain(of *ast.Definition) bool {
	return !of.IsAbstractType() && !slices.ContainsFunc(of.Fields, func(field *ast.FieldDefinition) bool {
		return !w.schema.Types[field.Type.Name()].IsLeafType()
	})
}

func (s *selector) arguments(owner *ast.Definition, field *ast.FieldDefinition, nested bool) (written []string) {
	for _, argument := range field.Arguments {
		if nested && argument.Name == "after" {
			continue // one cursor cannot suit every object on a page
		}
		in := s.input(owner.Name+"."+field.Name, argument.Name, argument.Type, argument.DefaultValue)
		variable := argument.Name
		if nested {
			variable = owner.Name + "_" + field.Name + "_" + argument.Name
		}
		if argument.Name == "limit" {
			// The default sizes, multiplied together, would exceed the cost limit.
			in.samples, in.required = s.limits(field), true
			if nested { // lists of one size shrink together, which saves a call for each
				variable = fmt.Sprint("limitOf", in.values[0])
			}
		}
		s.op.inputs[variable] = in
		written = append(written, argument.Name+": $"+variable)
	}
	return written
}

// limits include a page of one, which shows something hidden through hasNextPage if anything does.
func (w *walk) limits(list *ast.FieldDefinition) samples {
	// Five notifications, each with all that its actor leads to, would exceed the cost limit.
	if list.Name != "notifications" && w.reachesTweet(w.schema.Types[list.Type.Name()], map[string]bool{}) {
		return oneOf(5, 1)
	}
	return oneOf(2, 1)
}

// reachesTweet does not count the ways through a user.
func (w *walk) reachesTweet(from *ast.Definition, seen map[string]bool) bool {
	if from.Name == "Tweet" || from.Name == "User" || seen[from.Name] {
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
