package querylimit

import "github.com/vektah/gqlparser/v2/ast"

// sizeIntrospection takes the lengths of introspection's lists from the schema. One assumed length would either
// refuse the standard query, which nests three lists, or admit queries a hundred times its size.
func (prices priceList) sizeIntrospection(schema *ast.Schema) {
	c := takeCensus(schema)
	for coordinate, length := range map[string]amount{
		"__Schema.types":       amount(len(schema.Types)),
		"__Schema.directives":  amount(len(schema.Directives)),
		"__Type.fields":        1,
		"__Type.inputFields":   mean(c.inputFields, len(schema.Types)),
		"__Type.enumValues":    mean(c.enumValues, len(schema.Types)),
		"__Type.interfaces":    mean(c.interfaces, len(schema.Types)),
		"__Type.possibleTypes": mean(c.possibleTypes, len(schema.Types)),
		"__Field.args":         mean(c.fieldArguments, c.fields),
		"__Directive.args":     mean(c.directiveArguments, len(schema.Directives)),
	} {
		prices[fieldAt(schema, coordinate)].length = length
	}

	// The list of all types has the mean number of fields in each. Any other path can pick the widest type.
	prices[fieldAt(schema, "__Type.fields")].paged = true
	for field, p := range prices {
		if field.Type.Name() == "__Type" {
			p.pageLength = amount(c.widestType)
		}
	}
	prices[fieldAt(schema, "__Schema.types")].pageLength = mean(c.fields, len(schema.Types))
}

// census counts the parts of a schema.
type census struct {
	fields, inputFields, enumValues, interfaces, possibleTypes int
	fieldArguments, directiveArguments                         int
	widestType                                                 int
}

func takeCensus(schema *ast.Schema) census {
	var c census
	for _, def := range schema.Types {
		if def.Kind == ast.InputObject {
			c.inputFields += len(def.Fields)
			continue
		}
		c.fields += len(def.Fields)
		c.widestType = max(c.widestType, len(def.Fields))
		c.enumValues += len(def.EnumValues)
		c.interfaces += len(def.Interfaces)
		if def.IsAbstractType() {
			c.possibleTypes += len(schema.GetPossibleTypes(def))
		}
		for _, field := range def.Fields {
			c.fieldArguments += len(field.Arguments)
		}
	}
	for _, directive := range schema.Directives {
		c.directiveArguments += len(directive.Arguments)
	}
	return c
}

// mean rounds up, to at least 1.
func mean(total, count int) amount {
	return amount(max((total+count-1)/count, 1))
}
