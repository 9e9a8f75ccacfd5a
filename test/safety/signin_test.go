package safety

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRefreshTokensRotateAndReuseEndsTheSignIn(t *testing.T) {
	c := start(t)
	first, bystander := c.register("ada"), c.login("ada")
	second := c.deviceOf(c.Do(refresh, first.renewal))
	assert.NotEqual(t, first.renewal, second.renewal)
	assert.Equal(t, second.renewal, c.deviceOf(c.Do(refresh, first.renewal)).renewal, "a retry")
	token := second.renewal["token"].(string)
	for _, mangled := range []string{"", "undefined", token[:len(token)-1], strings.Repeat("A", 26) + token[26:]} {
		c.Fails(unauthenticated, refresh, vars{"token": mangled})
	}
	third := c.deviceOf(c.Do(refresh, vars{"token": " " + token + "\n"}))
	third.Do(whoAmI, nil)
	c.Fails(unauthenticated, refresh, first.renewal)
	c.assertEnded(second, third)

	next := c.deviceOf(c.Do(refresh, bystander.renewal))
	c.backdate("UPDATE sessions SET refresh_time = refresh_time - 31")
	c.Fails(unauthenticated, refresh, bystander.renewal)
	c.assertEnded(next)
}

func TestASignInOutlivesItsAccessTokenForNinetyDays(t *testing.T) {
	c := start(t)
	phone := c.register("ada")
	pass := func(days string) {
		c.backdate("UPDATE sessions SET expire_time = expire_time - 86400 * " + days + ", end_time = end_time - 86400 * " + days)
	}
	for range 2 {
		pass("89")
		require.NoError(t, c.App.Accounts.PruneSessions(t.Context()))
		phone.Fails(unauthenticated, whoAmI, nil)
		phone = c.deviceOf(c.Do(refresh, phone.renewal))
		phone.Do(whoAmI, nil)
	}
	pass("91")
	c.assertEnded(phone)
	require.NoError(t, c.App.Accounts.PruneSessions(t.Context()))
	assert.Zero(t, c.App.DB.Client.Session.Query().CountX(t.Context()))
}

func TestOnlyItsOwnerListsAndEndsASignIn(t *testing.T) {
	c := start(t)
	laptop, ben := c.register("ada"), c.register("ben")
	agent := "Phone/1 " + strings.Repeat("字", 200)
	phone := c.deviceOf(c.WithHeader("User-Agent", agent).Do(login, vars{"name": "ada", "password": password}))
	const list = `query($after: String) { signIns(limit: 1, after: $after) {
		nodes { id isCurrent userAgent } hasNextPage endCursor } }`
	one := laptop.Do(list, nil).Get("signIns")
	two := laptop.Do(list, vars{"after": one.Get("endCursor").Str}).Get("signIns")
	assert.True(t, one.Get("hasNextPage").Bool())
	assert.False(t, two.Get("hasNextPage").Bool())
	other := one.Get("nodes.0")
	if other.Get("isCurrent").Bool() {
		other = two.Get("nodes.0")
	}
	assert.Equal(t, agent[:254], other.Get("userAgent").Str)

	const end = `mutation($id: ID!) { endSignIn(id: $id) }`
	ben.Do(end, vars{"id": other.Get("id").Str})
	phone.Do(whoAmI, nil)
	laptop.Do(end, vars{"id": other.Get("id").Str})
	c.assertEnded(phone)
	laptop.Do(`mutation { logout }`, nil)
	c.assertEnded(laptop)
	c.Fails(unauthenticated, list, nil)
}
