package api

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/demo"
)

// manual gives the text of each page by its path.
func manual(t *testing.T) map[string]string {
	top, _ := filepath.Glob("../../*.md") // it fails only on a malformed pattern
	docs, _ := filepath.Glob("../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(top, docs...) {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		pages[path] = string(text)
	}
	return pages
}

func examplesIn(t *testing.T, language string, wanted func(example string) bool) (examples []string) {
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```")
	for path, text := range manual(t) {
		for _, found := range block.FindAllStringSubmatch(text, -1) {
			// test/clients runs that page's, through the clients that they are written for.
			if filepath.Base(path) != "clients.md" && wanted(found[1]) {
				examples = append(examples, found[1])
			}
		}
	}
	require.NotEmpty(t, examples)
	return examples
}

func needsTheModel(example string) bool { return strings.Contains(example, "roleModels") }

func TestTheManualsExamplesRunInTheDemo(t *testing.T) {
	t.Parallel()
	node := apptest.NewSite(t).StartDemo(t)
	ada := node.WithHeader("x-user-id", "1")
	node.WithHeader("x-user-id", "2").Post(vars{"content": "Something for @ada to be told of"})
	require.NoError(t, node.App.Notifications.Deliver(t.Context()))
	signedIn := node.Do(`mutation($p: String!) { login(login: "ada", password: $p) { refreshToken } }`, vars{"p": demo.Password})
	examples := examplesIn(t, "graphql", func(example string) bool { return !needsTheModel(example) })
	assertAllAnswer(t, ada, examples, vars{"refreshToken": signedIn.Get("login.refreshToken").Str})
}

func TestTheManualsImportExampleLoads(t *testing.T) {
	t.Parallel()
	for _, example := range examplesIn(t, "jsonl", func(string) bool { return true }) {
		node := apptest.Start(t)
		node.Import(example)
		const page = `{ paginateTweets { nodes { content } } }`
		assert.Len(t, node.As(1).Do(page, nil).Get("paginateTweets.nodes").Array(), strings.Count(example, `"type":"tweet"`))
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(#[^)]+)?\)`), regexp.MustCompile(`(?m)^#+ (.+)$`)
	unanchored := regexp.MustCompile(`[^a-z0-9 -]`)
	pages := manual(t)
	for path, text := range pages {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			target := path
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(path), found[1])
			}
			_, err := os.Stat(target)
			require.NoError(t, err, path)
			anchors := []string{""}
			for _, title := range heading.FindAllStringSubmatch(pages[target], -1) {
				anchors = append(anchors, "#"+strings.ReplaceAll(unanchored.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
			}
			assert.Contains(t, anchors, found[2], "%s links to %s", path, target)
		}
	}
}
