package api

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestAPasswordHasEightCharactersToSeventyTwoBytes(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada := signUp(node, "ada")
	for _, refused := range []string{
		"", "7 chars", strings.Repeat("密", 7), strings.Repeat("e\u0301", 7),
		strings.Repeat("a", 73), strings.Repeat("密", 25),
	} {
		input := with(account("ben"), "password", refused)
		assertField(t, "password", node.Fails(badInput, register, vars{"input": input}))
		change := vars{"current": goodPassword, "new": refused}
		assertField(t, "newPassword", ada.Fails(badInput, changePassword, change))
	}
	for name, accepted := range map[string]string{
		"shortest": "8 chars!", "longest": strings.Repeat("a", 72), "wide": strings.Repeat("密", 24),
		"spaced": " spaces count ",
	} {
		node.Do(register, vars{"input": with(account(name), "password", accepted)})
		signIn(node, name, accepted)
		for _, near := range []string{accepted + "a", strings.TrimSpace(string([]rune(accepted)[1:]))} {
			node.Fails(unauthenticated, login, vars{"login": name, "password": near})
		}
	}
}

func TestAPasswordIsTheSameHoweverItsAccentsAreTyped(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Do(register, vars{"input": with(account("ada"), "password", "café au lait")})
	signIn(node, "ada", "cafe\u0301 au lait")
	node.Fails(unauthenticated, login, vars{"login": "ada", "password": "cafe au lait"})
}

func TestGuessingIsCutOffAfterTenWrongTries(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	site.Server.RateLimit, site.Server.TrustedProxies = 10_000, []string{"127.0.0.1"}
	node := site.Start(t)
	ada := signUp(node, "ada")
	signUp(node, "ben")
	for range 11 {
		signIn(node, "ada", goodPassword) // right tries do not count
	}

	guesser := from(node.Client, "192.0.2.1")
	for _, name := range []string{"ada", "nobody"} {
		for range 10 {
			guesser.Fails(unauthenticated, login, vars{"login": name, "password": "a wrong guess"})
		}
		refusal := guesser.Fails(rateLimited, login, vars{"login": strings.ToUpper(name), "password": goodPassword})
		assert.Positive(t, refusal.Get("extensions.retryAfter").Int())
	}
	guesser.Do(login, vars{"login": "ben", "password": goodPassword})
	from(node.Client, "192.0.2.2").Do(login, vars{"login": "ada", "password": goodPassword})

	// A stolen token is no way round it.
	for range 10 {
		ada.Fails(badInput, changePassword, vars{"current": "a wrong guess", "new": "a new password"})
	}
	ada.Fails(rateLimited, changePassword, vars{"current": goodPassword, "new": "a new password"})
}
