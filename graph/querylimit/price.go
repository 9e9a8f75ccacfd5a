package querylimit

import (
	"fmt"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// price is what the schema alone says about the cost of a field.
type price struct {
	weight amount
	// length is the number of objects that the field returns, unless an argument says otherwise.
	length amount
	// pageLength is the same for the paged list within each of those objects.
	pageLength amount
	// paged marks a list, such as a page's `nodes`, whose length is decided by the field above it.
	paged bool
	// returnsPage makes the arguments decide pageLength and not length.
	returnsPage bool
	// The arguments that bear on the cost, where the field has them.
	limit, page, ids *ast.ArgumentDefinition
}

// plainPrice is the price of a field that returns one value and has no weight.
var plainPrice = price{weight: 1, length: 1, pageLength: AssumedListSize}

// priceList holds the price of every field in a schema.
type priceList map[*ast.FieldDefinition]*price

func newPriceList(schema *ast.Schema, weights map[string]int) (priceList, error) {
	prices := priceList{}
	for _, parent := range schema.Types {
		for _, field := range parent.Fields {
			prices[field] = newPrice(schema, parent, field)
		}
	}
	prices.sizeIntrospection(schema)

	for coordinate, weight := range weights {
		field := fieldAt(schema, coordinate)
		if field == nil {
			return nil, fmt.Errorf("querylimit: %s has a weight but is not a field of the schema", coordinate)
		}
		if weight < 0 {
			return nil, fmt.Errorf("querylimit: %s has a negative weight", coordinate)
		}
		prices[field].weight = amount(weight)
	}
	prices.weighInterfaces(schema)
	return prices, nil
}

func newPrice(schema *ast.Schema, parent *ast.Definition, field *ast.FieldDefinition) *price {
	p := plainPrice
	p.limit = field.Arguments.ForName("limit")
	p.page = field.Arguments.ForName("page")
	if ids := field.Arguments.ForName("ids"); ids != nil && ids.Type.Elem != nil {
		p.ids = ids
	}

	returned := schema.Types[field.Type.Name()]
	switch {
	case field == nodesOf(parent):
		p.paged = true
	case field.Type.Elem == nil:
		p.returnsPage = nodesOf(returned) != nil
	case returned.IsCompositeType():
		for list := field.Type; list.Elem != nil; list = list.Elem {
			p.length = p.length.times(AssumedListSize)
		}
	}
	return &p
}

// weighInterfaces gives an interface's field the weight of its costliest implementation, or it would be a cheap way in.
func (prices priceList) weighInterfaces(schema *ast.Schema) {
	for _, implementation := range schema.Types {
		for _, name := range implementation.Interfaces {
			for _, field := range schema.Types[name].Fields {
				p := prices[field]
				p.weight = max(p.weight, prices[implementation.Fields.ForName(field.Name)].weight)
			}
		}
	}
}

// nodesOf returns the list that makes a type a page, or nil.
func nodesOf(def *ast.Definition) *ast.FieldDefinition {
	if nodes := def.Fields.ForName("nodes"); nodes != nil && nodes.Type.Elem != nil && len(nodes.Arguments) == 0 {
		return nodes
	}
	return nil
}

// fieldAt returns the field that "Type.field" names, or nil.
func fieldAt(schema *ast.Schema, coordinate string) *ast.FieldDefinition {
	typeName, fieldName, _ := strings.Cut(coordinate, ".")
	if def := schema.Types[typeName]; def != nil {
		return def.Fields.ForName(fieldName)
	}
	return nil
}
