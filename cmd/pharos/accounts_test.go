//go:build unix

package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestTokenPrintsOneALineInTheOrderAsked(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node, sh := site.Start(t), newShell(t).on(site.Store)
	node.Import(people)

	var names []string
	for token := range strings.Lines(sh.run("token", "2", "1", "@BEN")) {
		names = append(names, node.WithToken(strings.TrimSpace(token)).Do(whoAmI, nil).Get("me.userName").String())
	}
	assert.Equal(t, []string{"ben", "ada", "ben"}, names)

	for id, cause := range map[string]string{
		"9": "no user with id 9", "zoe": `no user has the name or address "zoe"`, "--id": "unknown flag --id",
	} {
		stdout, stderr, err := sh.try([]string{"token", "1", id})
		require.Error(t, err)
		assert.Contains(t, stderr, cause)
		assert.Empty(t, stdout, "a script would take this for a token")
	}
}

func TestAdminGrantAndRevokeTakeEffectAtOnce(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node, sh := site.Start(t), newShell(t).on(site.Store)
	node.Import(people)
	ben := node.As(2)
	const invite = `mutation { createUser(createUserInput: {userName: "chen"}) { id } }`
	ben.Fails("FORBIDDEN", invite, nil)

	sh.run("admin", "grant", "BEN")
	ben.Do(invite, nil)
	sh.run("admin", "revoke", "ben")
	ben.Fails("FORBIDDEN", invite, nil)

	assert.Contains(t, sh.fail("admin", "grant", "nobody"), `no user has the name or address "nobody"`)
}

func TestTheOperatorExportsAndDeletesASuspendedAccount(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node, sh := site.Start(t), newShell(t).on(site.Store)
	node.Import(people, tweets, `{"type":"user","id":3,"userName":"chen","email":"chen@example.org"}`,
		`{"type":"tweet","id":"00000000-0000-4000-8000-000000000003","authorId":3,"content":"Buy oars #news"}`,
		`{"type":"like","userId":3,"tweetId":"00000000-0000-4000-8000-000000000001"}`,
		`{"type":"like","userId":3,"tweetId":"00000000-0000-4000-8000-000000000002"}`)
	sh.run("admin", "grant", "ada")
	ada := node.As(1)
	ada.Do(`mutation { reportUser(id: 3, comment: "A pest") suspendUser(id: 3, reason: "Spam") { id } }`, nil)
	assert.Contains(t, sh.fail("token", "chen"), "operator can still export or delete it")

	own := sh.run("account", "export", "Chen@Example.org")
	for _, theirs := range []string{"chen@example.org", "Buy oars", "000000000001"} {
		assert.Contains(t, own, theirs)
	}
	for _, others := range []string{"For Ben", "000000000002", "A pest", `"ben"`} {
		assert.NotContains(t, own, others)
	}

	assert.Regexp(t, `chen \(id 3.*--yes`, sh.fail("account", "delete", "chen"))
	assert.Contains(t, news(ada), "Buy oars")
	assert.Contains(t, sh.run("account", "delete", "--yes", "@Chen"), "deleted chen")
	assert.NotContains(t, news(ada), "Buy oars")
	assert.JSONEq(t, `{"user":null,"reports":{"nodes":[]},"auditLog":{"nodes":[
		{"action":"USER_DELETED","actor":null,"subject":{"id":"3","isDeleted":true,"suspendedReason":null}}]}}`,
		ada.Do(`{ user(id: 3) { id } reports { nodes { id } }
			auditLog(limit: 1) { nodes { action actor { id } subject { id isDeleted suspendedReason } } } }`, nil).Raw)
	assert.Contains(t, sh.fail("account", "delete", "--yes", "chen"), "no user has the name or address")
}
