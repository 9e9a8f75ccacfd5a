package wide

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/pharos-server/pharos/graph"
)

var (
	webDefinition = regexp.MustCompile("graphql\\(\\s*`\\s*((query|mutation|fragment) (\\w+)[^`]*)`")
	spread        = regexp.MustCompile(`\.\.\.(\w+)`)
)

// library is the web app's queries, mutations and fragments, by name, as they stand in its source.
type library struct{ operations, fragments map[string]string }

func readWebApp(b *testing.B) *library {
	l, source := &library{map[string]string{}, map[string]string{}}, os.DirFS("../../web/src")
	require.NoError(b, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path.Base(path.Dir(name)) == "generated" {
			return err
		}
		text, err := fs.ReadFile(source, name)
		for _, found := range webDefinition.FindAllStringSubmatch(string(text), -1) {
			if found[2] == "fragment" {
				l.fragments[found[3]] = found[1]
			} else {
				l.operations[found[3]] = found[1]
			}
		}
		return err
	}))
	return l
}

// document is the web app's operation of that name, or else the text itself, with the fragments that it uses.
func (l *library) document(nameOrText string) string {
	parts := []string{nameOrText}
	if text, isNamed := l.operations[nameOrText]; isNamed {
		parts[0] = text
	}
	for i := 0; i < len(parts); i++ {
		for _, found := range spread.FindAllStringSubmatch(parts[i], -1) {
			if fragment := l.fragments[found[1]]; !slices.Contains(parts, fragment) {
				parts = append(parts, fragment)
			}
		}
	}
	return strings.Join(parts, "\n")
}

// requireAllDriven fails unless the operations have every root field of the schema, and all of the web app's.
func (l *library) requireAllDriven(b *testing.B, operations []operation) {
	driven := map[string]bool{}
	for _, o := range operations {
		parsed, err := parser.ParseQuery(&ast.Source{Input: l.document(o.query)})
		require.NoError(b, err, o.name())
		driven["web "+o.query] = true
		for _, selection := range parsed.Operations[0].SelectionSet {
			driven[selection.(*ast.Field).Name] = true
		}
	}
	var wanted []string
	schema := gqlparser.MustLoadSchema(&ast.Source{Input: graph.SDL()})
	for _, field := range slices.Concat(schema.Query.Fields, schema.Mutation.Fields) {
		wanted = append(wanted, field.Name)
	}
	for name := range l.operations {
		wanted = append(wanted, "web "+name)
	}
	missing := slices.DeleteFunc(wanted, func(name string) bool { return driven[name] || strings.HasPrefix(name, "__") })
	require.Empty(b, missing, "add these to the operations of test/wide")
}
