package leak

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// input is a variable, or a field of one. It has either samples or fields.
type input struct {
	samples
	fields   map[string]input
	declared string
	required bool
	// list has the fields sent as a list of one object.
	list bool
}

func (w *walk) input(owner, name string, of *ast.Type, fallback *ast.Value) input {
	in := input{declared: of.String(), required: of.NonNull && fallback == nil}
	if !in.required {
		in.declared = strings.TrimSuffix(in.declared, "!")
	}
	coordinate, definition := owner+"."+name, w.schema.Types[of.Name()]
	listed, isListed := inputs[coordinate]
	switch {
	case isListed:
		in.samples, w.used[coordinate] = listed, true
	case name == "limit", name == "after": // set by the selector, and from the page before
	case of.NamedType == "Boolean":
		in.samples = oneOf(false, true)
	case of.Elem == nil && definition.Kind == ast.Enum:
		for _, value := range definition.EnumValues {
			in.values = append(in.values, value.Name)
		}
		in.crossed = definition.Name == "FeedKind" // each feed is a list of its own
	case definition.Kind == ast.InputObject:
		in.fields, in.list = map[string]input{}, of.Elem != nil
		for _, field := range definition.Fields {
			in.fields[field.Name] = w.input(definition.Name, field.Name, field.Type, field.DefaultValue)
		}
	default:
		w.undriven[coordinate] = true
	}
	return in
}

// choice is a value for the input at a path. The zero choice changes nothing.
type choice struct {
	path  []string
	value any
}

// calls gives the variables to try: each crossed value, and none, with each value of each other input in turn.
func (op *operation) calls() (calls []object) {
	crossed, others := choices(op.inputs, nil)
	if name, isLimited := crossedOnlyBy[op.field]; isLimited {
		others = append(others, slices.DeleteFunc(slices.Clone(crossed), func(c choice) bool { return c.path[0] == name })...)
		crossed = slices.DeleteFunc(crossed, func(c choice) bool { return c.path[0] != name })
	}
	for _, main := range append(crossed, choice{}) {
		for _, other := range append([]choice{{}}, others...) {
			variables := fill(op.inputs, main, other)
			if !slices.ContainsFunc(calls, func(earlier object) bool { return reflect.DeepEqual(earlier, variables) }) {
				calls = append(calls, variables)
			}
		}
	}
	return calls
}

func choices(fields map[string]input, above []string) (crossed, others []choice) {
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		in, path := fields[name], append(slices.Clone(above), name)
		for _, value := range in.values {
			if in.crossed {
				crossed = append(crossed, choice{path, value})
			} else {
				others = append(others, choice{path, value})
			}
		}
		innerCrossed, innerOthers := choices(in.fields, path)
		crossed, others = append(crossed, innerCrossed...), append(others, innerOthers...)
	}
	return crossed, others
}

// fill gives the chosen inputs their values, and the other required ones their usual values.
func fill(fields map[string]input, chosen ...choice) object {
	filled := object{}
	for name, in := range fields {
		var within []choice
		for _, c := range chosen {
			if len(c.path) > 0 && c.path[0] == name {
				within = append(within, choice{c.path[1:], c.value})
			}
		}
		switch {
		case len(within) == 0 && !in.required:
		case in.list:
			filled[name] = []any{fill(in.fields, within...)}
		case in.fields != nil:
			filled[name] = fill(in.fields, within...)
		case len(within) > 0:
			filled[name] = within[0].value
		default:
			filled[name] = in.values[0]
		}
	}
	return filled
}

func (op *operation) takesSecret() bool {
	crossed, _ := choices(op.inputs, nil)
	return namesSecret(crossed)
}
