package safety

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	verify    = `mutation($token: String!) { verifyEmail(token: $token) }`
	askVerify = `mutation { requestEmailVerification }`
	setEmail  = `mutation($email: String!) {
		updateProfile(input: {email: $email, currentPassword: "` + password + `"}) { emailVerified } }`
	adaEmail = "ada@example.org"
)

func TestAnAddressIsVerifiedUntilItChanges(t *testing.T) {
	c := start(t)
	c.Users(1)
	assert.Empty(t, c.sent("VERIFICATION", "user1@example.org"))
	ada := c.register("ada")
	verified := func() string { return ada.Do(whoAmI, nil).Get("me.emailVerified").Raw }
	link := c.lastSent("VERIFICATION", adaEmail)
	c.Fails(badInput, reset, link)
	assert.Equal(t, "false", verified())
	c.Do(verify, link)
	c.Fails(badInput, verify, link)
	ada.Do(setEmail, vars{"email": adaEmail})
	ada.Do(askVerify, nil)
	assert.Equal(t, "true", verified())
	assert.Len(t, c.sent("VERIFICATION", adaEmail), 1)
	assert.Equal(t, "null", c.Do(`{ user(id: 2) { emailVerified } }`, nil).Get("user.emailVerified").Raw)

	c.Do(askReset, vars{"email": adaEmail})
	ada.Do(setEmail, vars{"email": "mine@example.org"})
	ada.Do(setEmail, vars{"email": "theirs@example.org"})
	c.Fails(badInput, reset, c.lastSent("RESET", adaEmail))
	c.Fails(badInput, verify, c.lastSent("VERIFICATION", "mine@example.org"))
	c.backdate("UPDATE account_links SET expire_time = expire_time - 48 * 3600")
	c.Fails(badInput, verify, c.lastSent("VERIFICATION", "theirs@example.org"))
	assert.Equal(t, "false", verified())
	ada.Do(askVerify, nil)
	c.Do(verify, c.lastSent("VERIFICATION", "theirs@example.org"))
	assert.Equal(t, "true", verified())
}

func TestAResetWorksOnceAndEndsEverySignIn(t *testing.T) {
	c := start(t)
	ada := c.register("ada")
	ask := func() vars {
		c.Do(askReset, vars{"email": " ADA@Example.org "})
		return c.lastSent("RESET", adaEmail)
	}
	expired := ask()
	c.backdate("UPDATE account_links SET expire_time = expire_time - 3600")
	c.Fails(badInput, reset, expired)

	link, later := ask(), ask()
	refusal := c.Fails(badInput, reset, vars{"token": link["token"], "new": "short"})
	assert.Equal(t, "newPassword", refusal.Get("extensions.field").Str)
	answer := c.Do(reset, link)
	assert.True(t, answer.Get("in.user.emailVerified").Bool())
	c.assertEnded(ada)
	c.Fails(badInput, reset, link)
	c.Fails(badInput, reset, later)
	c.Fails(unauthenticated, login, vars{"name": "ada", "password": password})

	link = ask()
	c.deviceOf(answer).Do(`mutation {
		changePassword(currentPassword: "a new passphrase", newPassword: "the third one") { token } }`, nil)
	c.Fails(badInput, reset, link)
}

func TestAskingForAResetTellsNothingOfTheAddress(t *testing.T) {
	c := start(t, func(site *apptest.Site) { site.Server.RateLimit = 100_000 })
	c.register("ada")
	for n := range 7 {
		known, unknown := c.Send(askReset, vars{"email": adaEmail}), c.Send(askReset, vars{"email": "nobody@example.org"})
		assert.Equal(t, known.Get("data").Raw, unknown.Get("data").Raw)
		assert.Equal(t, known.Get("errors.0.message").Str, unknown.Get("errors.0.message").Str)
		assert.Equal(t, n >= 5, known.Code() == rateLimited)
	}
	assert.Len(t, c.sent("RESET", adaEmail), 5)
	assert.Empty(t, c.sent("RESET", "nobody@example.org"))
	for n := range 30 - 14 {
		c.Do(askReset, vars{"email": fmt.Sprint(n, "@example.org")})
	}
	c.Fails(rateLimited, askReset, vars{"email": "fresh@example.org"})
	c.Fails(badInput, askReset, vars{"email": "ada"})
}
