// Package layers holds the code to the table of packages in docs/architecture.md.
package layers

import (
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/pharos-server/pharos/"

var (
	checkout = os.DirFS("../..")
	quoted   = regexp.MustCompile("`([^`]+)`")
	// exempt are for tests and for development, and may import anything.
	exempt = []string{"internal/apptest", "internal/testenv", "ent/cmd"}
)

// rows gives each package that the table names the number of its row.
func rows(t *testing.T) map[string]int {
	page, err := fs.ReadFile(checkout, "docs/architecture.md")
	require.NoError(t, err)
	_, table, _ := strings.Cut(string(page), "| Package | Job |\n| --- | --- |\n")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for n, row := range strings.Split(table, "\n") {
		for _, name := range quoted.FindAllStringSubmatch(strings.Split(row, "|")[1], -1) {
			rows[name[1]] = n
		}
	}
	return rows
}

func TestAPackageImportsOnlyItsOwnRowAndThoseBelow(t *testing.T) {
	rows := rows(t)
	unseen := maps.Clone(rows)
	rowOf := func(folder string) int {
		for name := strings.TrimPrefix(folder, "internal/"); name != "."; name = path.Dir(name) {
			if row, listed := rows[name]; listed {
				delete(unseen, name)
				return row
			}
		}
		require.Fail(t, folder+" is not in the table of packages")
		return 0
	}
	check := func(file string, _ fs.DirEntry, err error) error {
		if slices.Contains(exempt, file) {
			return fs.SkipDir
		}
		if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), "../../"+file, nil, parser.ImportsOnly)
		require.NoError(t, err)
		own := rowOf(path.Dir(file))
		for _, spec := range parsed.Imports {
			if imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module); isOurs {
				assert.GreaterOrEqual(t, rowOf(imported), own, "%s imports %s", file, imported)
			}
		}
		return nil
	}
	for _, top := range []string{"cmd", "graph", "internal", "ent", "schema"} {
		require.NoError(t, fs.WalkDir(checkout, top, check))
		delete(unseen, top) // schema has no Go
	}
	assert.Empty(t, unseen, "the table names packages that are not there")
}
