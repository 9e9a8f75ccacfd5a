package layers

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A package that read these for itself would get a new kind of audience wrong, or could show text without a check.
var reserved = []struct {
	what    string
	pattern *regexp.Regexp
	// within are the packages that may.
	within []string
}{
	{
		"reads a list's column", regexp.MustCompile(`(view|edit)_list_id|(View|Edit)ListID|Settings\[[\w.]+\]\.List|\.Lists\.`),
		[]string{"access", "tweet", "transfer"},
	},
	{
		"reads text with no check", regexp.MustCompile(`Unchecked\(`),
		[]string{"access", "backlog", "timeline", "search", "trend", "match", "transfer"},
	},
	{
		"reads tweets past package access",
		regexp.MustCompile(`\.(Tweet|Revision)\.(Query\(\)($|\.(Where|All|Order|First))|Get\()|content.* FROM tweets`),
		[]string{"access", "tweet", "transfer"},
	},
}

func TestOnlyAccessSaysWhoMaySeeATweet(t *testing.T) {
	for _, rule := range reserved {
		var users []string
		check := func(file string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(checkout, file)
			if slices.ContainsFunc(strings.Split(string(source), "\n"), rule.pattern.MatchString) {
				name := strings.TrimPrefix(path.Dir(file), "internal/")
				users = append(users, name)
				assert.Contains(t, rule.within, name, "%s %s", file, rule.what)
			}
			return err
		}
		for _, top := range []string{"cmd", "graph", "internal"} {
			require.NoError(t, fs.WalkDir(checkout, top, check))
		}
		assert.Subset(t, users, rule.within, "a package that no longer %s must leave the list", rule.what)
	}
}
