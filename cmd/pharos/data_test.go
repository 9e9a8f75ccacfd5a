//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	people = `{"type":"user","id":1,"userName":"ada"}
{"type":"user","id":2,"userName":"ben"}
`
	tweets = `{"type":"tweet","id":"00000000-0000-4000-8000-000000000001","authorId":1,"content":"Public #news"}
{"type":"tweet","id":"00000000-0000-4000-8000-000000000002","authorId":1,"content":"For Ben #news","permissions":` +
		`{"inheritViewPermissions":false,"inheritEditPermissions":true,"viewPermissionsUserIds":[2]}}
`
)

func news(c *apptest.Client) string {
	const query = `{ paginateTweets(filter: {hashtag: "news"}) { nodes { content } } }`
	return c.Do(query, nil).Get("paginateTweets.nodes.#.content").Raw
}

func TestImportFeedsARunningServerFromAFileOrStandardInput(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node, sh := site.Start(t), newShell(t).on(site.Store)
	require.JSONEq(t, `[]`, news(node.Client))

	require.NoError(t, os.WriteFile(filepath.Join(sh.dir, "our people.jsonl"), []byte(people), 0o600))
	assert.Contains(t, sh.run("import", "our people.jsonl"), "2 lines added, 0 already present")
	assert.Contains(t, sh.reading(people+tweets).run("import", "-"), "2 lines added, 2 already present")
	assert.JSONEq(t, `["Public #news"]`, news(node.Client))
	assert.JSONEq(t, `["For Ben #news","Public #news"]`, news(node.As(2)))
}

func TestImportChangesWhatIsStoredOnlyWhenAskedTo(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node, sh := site.Start(t), newShell(t).on(site.Store)
	sh.reading(people+tweets).run("import", "-")
	narrower := people + strings.Replace(tweets, "[2]", "[]", 1)

	assert.Regexp(t, `(?s)line 4: .*viewPermissionsUserIds.*--update`, sh.reading(narrower).fail("import", "-"))
	assert.JSONEq(t, `["For Ben #news","Public #news"]`, news(node.As(2)))
	assert.Contains(t, sh.reading(narrower).run("import", "--update", "-"), "0 lines added, 1 updated, 3 already present")
	assert.JSONEq(t, `["Public #news"]`, news(node.As(2)))
}

func TestImportSaysWhatWentWrong(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	assert.Regexp(t, "missing.jsonl: no such file", sh.fail("import", "missing.jsonl"))
	assert.Contains(t, sh.reading("\r\n").fail("import", "-"), "the file is empty")
	assert.Regexp(t, `(?s)line 3: unknown key "permission".*lines before it are loaded`,
		sh.reading(people+`{"type":"tweet","permission":{}}`).fail("import", "-"))
	assert.Contains(t, sh.reading(people).run("import", "-"), "0 lines added, 2 already present")
}

func TestImportCanBeInterruptedWhileItWaitsForInput(t *testing.T) {
	t.Parallel()
	input, feed, err := os.Pipe()
	require.NoError(t, err)
	defer feed.Close()
	sh := newShell(t)
	sh.stdin = input
	importer := sh.start("import", "-")
	require.NoError(t, input.Close())

	// This is more than a pipe holds, so the import has begun to read by the time that the write returns.
	_, err = feed.WriteString(strings.Repeat("\n", 2<<20))
	require.NoError(t, err)
	output, code := importer.stop(syscall.SIGINT)
	assert.Equal(t, 1, code)
	assert.Contains(t, output, "interrupted")
}

func TestALongImportLogsItsProgressOffATerminal(t *testing.T) {
	t.Parallel()
	input, feed, err := os.Pipe()
	require.NoError(t, err)
	defer feed.Close()
	sh := newShell(t)
	sh.stdin = input
	importer := sh.start("import", "-")
	require.NoError(t, input.Close())
	_, err = feed.WriteString(people)
	require.NoError(t, err)
	importer.await(`"msg":"importing","done":` + strconv.Itoa(len(people)))
}

func TestReindexMendsWipedTimelines(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node := site.Start(t)
	node.Import(people, tweets)
	_, err := node.App.DB.Writer.ExecContext(t.Context(), "DELETE FROM timeline_entries")
	require.NoError(t, err)
	ben := node.As(2)
	require.JSONEq(t, `[]`, news(ben)) // and now the caches hold the damage too

	assert.Contains(t, newShell(t).on(site.Store).run("reindex"), "2 tweets reindexed")
	assert.JSONEq(t, `["For Ben #news","Public #news"]`, news(ben))
	assert.JSONEq(t, `["Public #news"]`, news(node.Client))
}
