package transfer_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestFilesAreReadAsEditorsSaveThem(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	utf16 := func(text string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		require.NoError(t, err)
		return encoded
	}
	id := 0
	for name, save := range map[string]func(line string) string{
		"byte order mark": func(line string) string { return "\ufeff" + line },
		"blank lines":     func(line string) string { return "\r\n \t\r\n  " + line + " \r\n\r\n" },
		"UTF-16":          func(line string) string { return utf16(line + "\r\n") },
	} {
		id++
		node.Import(save(fmt.Sprintf(`{"type":"user","id":%d,"userName":"user%[1]d","firstName":"Zoé 陳"}`, id)))
		user := node.Do(`query($id: ID!) { user(id: $id) { firstName } }`, apptest.Vars{"id": id})
		assert.Equal(t, "Zoé 陳", user.Get("user.firstName").String(), name)
	}
}

func TestKeysAndIDsAreReadAsOtherToolsWriteThem(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(`{"Type":"User","ID":"1","user_name":"ada","email":""}`,
		`{"type":"tweet","id":"{00000000-0000-4000-8000-000000000001}","author_id":1.0,"content":"Hi",`+
			`"parentTweetId":"","title":null,"category":"","hashtags":null,"permissions":null}`)
	assert.JSONEq(t, `{"author":{"userName":"ada"},"parentTweetId":null,"category":null}`,
		readTweet(node.Client, 1, "author { userName } parentTweetId category"))
}

func TestTimesAreUnixSecondsOrYearFirst(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(ada)
	for n, newYear := range []string{
		`1767225600`, `"1767225600"`, `1767225600.75`, `"2026-01-01"`, `"2026/1/1"`, `"2026-01-01T00:00:00Z"`,
		`"2026-01-01 00:00:00"`, `"2026-01-01T08:00:00.123+08:00"`, `"2025-12-31 19:00:00 -0500"`,
	} {
		node.Import(tweet(n+1, `,"createTime":`+newYear))
		assert.JSONEq(t, `{"createTime":1767225600}`, readTweet(node.Client, n+1, "createTime"), newYear)
	}
}
