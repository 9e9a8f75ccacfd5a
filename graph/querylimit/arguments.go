package querylimit

import (
	"math"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// arguments reads the few arguments of a field that bear on its cost, without building the others.
type arguments struct {
	given     ast.ArgumentList
	variables map[string]any
}

// rows returns the number of rows that a field asks for, if its arguments say.
func (a arguments) rows(p *price) (amount, bool) {
	if limit, given := a.integer(p.limit); given {
		return amount(min(max(limit, 1), MaxLimit)), true
	}
	return a.length(p.ids)
}

func (a arguments) integer(def *ast.ArgumentDefinition) (int64, bool) {
	value, literal := a.lookUp(def)
	if literal != nil {
		value = literal.Raw
	}
	if value == nil {
		return 0, false
	}
	// The resolver's value comes through the same conversion, which also takes digits in a string.
	n, err := graphql.UnmarshalInt64(value)
	if err != nil {
		return math.MaxInt64, true
	}
	return n, true
}

func (a arguments) length(def *ast.ArgumentDefinition) (amount, bool) {
	value, literal := a.lookUp(def)
	if list, ok := value.([]any); ok {
		return amount(len(list)), true
	}
	switch {
	case literal == nil:
		return 0, false
	case literal.Kind == ast.ListValue:
		return amount(len(literal.Children)), true
	default:
		return 1, true // A lone value stands for a list of one.
	}
}

// lookUp returns an argument as a variable's value or as a literal, with its default standing in for null. It returns
// neither if there is no such argument or it has no value.
func (a arguments) lookUp(def *ast.ArgumentDefinition) (value any, literal *ast.Value) {
	if def == nil {
		return nil, nil
	}
	if argument := a.given.ForName(def.Name); argument != nil && argument.Value.Kind != ast.NullValue {
		if argument.Value.Kind != ast.Variable {
			return nil, argument.Value
		}
		if value := a.variables[argument.Value.Raw]; value != nil {
			return value, nil
		}
	}
	if def.DefaultValue == nil || def.DefaultValue.Kind == ast.NullValue {
		return nil, nil
	}
	return nil, def.DefaultValue
}
