package api

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/pharos-server/pharos/graph/generated"
	"github.com/pharos-server/pharos/internal/testenv"
)

func servedSchema() *ast.Schema { return generated.NewExecutableSchema(generated.Config{}).Schema() }

func TestEverythingInTheSchemaIsDescribed(t *testing.T) {
	t.Parallel()
	for name, definition := range servedSchema().Types {
		if definition.BuiltIn {
			continue
		}
		assert.NotEmpty(t, definition.Description, name)
		for _, value := range definition.EnumValues {
			assert.NotEmpty(t, value.Description, "%s.%s", name, value.Name)
		}
		for _, field := range definition.Fields {
			if strings.HasPrefix(field.Name, "__") {
				continue
			}
			assert.NotEmpty(t, field.Description, "%s.%s", name, field.Name)
			for _, argument := range field.Arguments {
				assert.NotEmpty(t, argument.Description, "%s.%s(%s:)", name, field.Name, argument.Name)
			}
		}
	}
}

// whoMayUseIt matches the few ways in which a description says so. Each begins a sentence, since an "only" or an
// "anyone" in the middle of one is usually about something else.
var whoMayUseIt = regexp.MustCompile(`(^|\. )(` +
	`Needs a sign-in\.|` +
	`(Anyone|Whoever) [^.]*\bmay\b|` +
	`Only [^.]*\b(reads?|sends?|may ask)\b|` +
	`[A-Z][^.:]* only(, or [^.:]*)?:|` +
	`Each field says who may)`)

func saysWhoMayUseIt(description string) bool {
	return whoMayUseIt.MatchString(strings.Join(strings.Fields(description), " "))
}

// A type's statement covers its fields, and a field's covers its arguments.
func TestTheSchemaSaysWhoMayUseEachPart(t *testing.T) {
	t.Parallel()
	schema := servedSchema()
	for name, definition := range schema.Types {
		if !definition.BuiltIn && (definition.IsCompositeType() || definition.Kind == ast.InputObject) {
			assert.True(t, saysWhoMayUseIt(definition.Description), "%s: %s", name, definition.Description)
		}
	}
	for _, root := range []*ast.Definition{schema.Query, schema.Mutation, schema.Subscription} {
		for _, field := range root.Fields {
			if !strings.HasPrefix(field.Name, "__") {
				assert.True(t, saysWhoMayUseIt(field.Description), "%s.%s: %s", root.Name, field.Name, field.Description)
			}
		}
	}
	for _, silent := range []string{
		"A page of tweets.", "Likes a tweet that the caller may view.", "Only words, or only hashtags.",
	} {
		assert.False(t, saysWhoMayUseIt(silent), silent)
	}
}

func TestTheSchemaKeepsTheContract(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile(testenv.SharedData(t, "../contract.graphql"))
	require.NoError(t, err)
	contract, err := parser.ParseSchema(&ast.Source{Input: string(source)})
	require.NoError(t, err)
	require.NotEmpty(t, contract.Definitions)
	for _, extension := range contract.Extensions {
		extended := contract.Definitions.ForName(extension.Name)
		extended.Fields = append(extended.Fields, extension.Fields...)
	}

	schema := servedSchema()
	for _, promised := range contract.Definitions {
		served := schema.Types[promised.Name]
		require.NotNil(t, served, promised.Name)
		assert.Subset(t, promises(served), promises(promised))
		assert.Subset(t, demands(promised, promised), demands(served, promised), "more is required than was agreed")
	}
}

// promises lists what a client may rely on in a type.
func promises(definition *ast.Definition) []string {
	all := []string{fmt.Sprint(definition.Kind, " ", definition.Name)}
	for _, value := range definition.EnumValues {
		all = append(all, value.Name)
	}
	for _, field := range definition.Fields {
		all = append(all, fmt.Sprintf("%s: %s = %s", field.Name, field.Type, field.DefaultValue))
		for _, arg := range field.Arguments {
			all = append(all, fmt.Sprintf("%s(%s: %s = %s)", field.Name, arg.Name, arg.Type, arg.DefaultValue))
		}
	}
	return all
}

// demands lists what a client must send to use the promised part of a type.
func demands(definition, promised *ast.Definition) []string {
	all := []string{}
	for _, field := range definition.Fields {
		if definition.Kind == ast.InputObject && field.Type.NonNull && field.DefaultValue == nil {
			all = append(all, field.Name)
		}
		for _, arg := range field.Arguments {
			if arg.Type.NonNull && arg.DefaultValue == nil && promised.Fields.ForName(field.Name) != nil {
				all = append(all, field.Name+"."+arg.Name)
			}
		}
	}
	return all
}
