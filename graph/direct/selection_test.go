package direct_test

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
)

// composer writes one random, valid operation.
type composer struct {
	*rand.Rand
	schema    *ast.Schema
	fragments []string
	aliases   int
	// met holds "Type.field" for each field that has been selected.
	met map[string]bool
}

func (c *composer) operation(kind string, root *ast.Definition, calls ...string) string {
	c.fragments = nil
	var fields []string
	for i, call := range calls {
		name, _, _ := strings.Cut(call, "(")
		fields = append(fields, fmt.Sprintf("root%d: %s %s", i, call, c.selection(root.Fields.ForName(name).Type.Name(), 4)))
	}
	// Every variable must be used.
	return fmt.Sprintf("%s($yes: Boolean!, $no: Boolean!) { __typename @skip(if: $no) @include(if: $yes) %s } %s",
		kind, strings.Join(fields, " "), strings.Join(c.fragments, " "))
}

func (c *composer) selection(typeName string, depth int) string {
	var items []string
	for range 1 + c.IntN(6) {
		switch kind := c.IntN(12); {
		case kind == 0 && depth > 0:
			body := c.selection(typeName, depth-1)
			name := fmt.Sprint("F", len(c.fragments))
			c.fragments = append(c.fragments, fmt.Sprintf("fragment %s on %s %s", name, typeName, body))
			for range 1 + c.IntN(2) {
				items = append(items, "..."+name+c.directives())
			}
		case kind == 1 && depth > 0:
			items = append(items, "... "+c.oneOf("", "on "+typeName)+c.directives()+c.selection(typeName, depth-1))
		case kind == 2:
			items = append(items, c.oneOf("", c.alias())+"__typename"+c.directives())
		default:
			items = append(items, c.field(typeName, depth))
		}
	}
	return "{ " + strings.Join(items, " ") + " }"
}

func (c *composer) field(typeName string, depth int) string {
	fields := c.schema.Types[typeName].Fields
	field := fields[c.IntN(len(fields))]
	isLeaf := c.schema.Types[field.Type.Name()].IsLeafType()
	if !isLeaf && depth == 0 {
		return "__typename"
	}
	c.met[typeName+"."+field.Name] = true
	// Fields that share a name are merged, which is valid only with the same arguments.
	call := c.oneOf("", "", c.alias()) + field.Name
	if field.Arguments.ForName("limit") != nil {
		const refused = "0"
		call = c.alias() + field.Name + "(limit: " + c.oneOf("1", "2", "3", "3", "4", "5", "6", refused) + c.option(field) + ")"
	}
	if call += c.directives(); isLeaf {
		return call
	}
	return call + " " + c.selection(field.Type.Name(), depth-1)
}

// option gives a flag or an enum argument a random value.
func (c *composer) option(field *ast.FieldDefinition) string {
	argument := field.Arguments[c.IntN(len(field.Arguments))]
	if values := c.schema.Types[argument.Type.Name()].EnumValues; len(values) > 0 {
		return ", " + argument.Name + ": " + values[c.IntN(len(values))].Name
	}
	if argument.Type.Name() == "Boolean" {
		return ", " + argument.Name + ": " + c.truth()
	}
	return ""
}

func (c *composer) directives() string {
	return c.oneOf("", "", "", "", "", " @skip(if: "+c.truth()+")", " @include(if: "+c.truth()+")",
		" @skip(if: "+c.truth()+") @include(if: "+c.truth()+")")
}

func (c *composer) truth() string { return c.oneOf("true", "false", "$yes", "$no") }

func (c *composer) alias() string {
	c.aliases++
	return fmt.Sprint("a", c.aliases, ": ")
}

func (c *composer) oneOf(choices ...string) string { return choices[c.IntN(len(choices))] }
