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
	for token := range strings.Lines(sh.run("token", "2", "1")) {
		names = append(names, node.WithToken(strings.TrimSpace(token)).Do(whoAmI, nil).Get("me.userName").String())
	}
	assert.Equal(t, []string{"ben", "ada"}, names)

	for id, cause := range map[string]string{
		"9": "no user with id 9", "ada": `"ada" is not a user id`, "--id": "unknown flag --id",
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

	assert.Contains(t, sh.fail("admin", "grant", "nobody"), `no user is named "nobody"`)
}
