package api

import (
	"maps"
	"net/http"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestEndedTokensAreRefusedAtOnceOnEveryNode(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	here, there := site.Start(t), site.Start(t)
	bystander := signUp(here, "bystander")
	twoDevices := func(name string) (phone, laptop *client) {
		phone, laptop = signUp(here, name), signIn(here, name, goodPassword)
		phone.On(there).Do(whoAmI, nil) // so that the other node has both in its cache
		laptop.On(there).Do(whoAmI, nil)
		return phone, laptop
	}
	assertEnded := func(devices ...*client) {
		t.Helper()
		for _, device := range devices {
			device.On(there).Fails(unauthenticated, whoAmI, nil)
			device.Fails(unauthenticated, whoAmI, nil)
		}
	}

	phone, laptop := twoDevices("ada")
	phone.Do(`mutation { logout }`, nil)
	assertEnded(phone)
	laptop.On(there).Do(whoAmI, nil)

	phone, laptop = twoDevices("ben")
	phone.Do(`mutation { logout(everywhere: true) }`, nil)
	assertEnded(phone, laptop)

	phone, laptop = twoDevices("chen")
	assertField(t, "currentPassword", phone.Fails(badInput, changePassword, vars{"new": "a new password"}))
	changed := phone.Do(changePassword, vars{"current": goodPassword, "new": "a new password"})
	assertEnded(phone, laptop)
	there.WithToken(changed.Get("changePassword.token").String()).Do(whoAmI, nil)
	there.Fails(unauthenticated, login, vars{"login": "chen", "password": goodPassword})
	signIn(there, "chen", "a new password")

	bystander.On(there).Do(whoAmI, nil)
	here.Fails(unauthenticated, `mutation { logout }`, nil)
}

func TestABadTokenIsNeverTakenAsSignedOut(t *testing.T) {
	t.Parallel()
	secret := []byte("thirty-two bytes, and a few more besides")
	site := apptest.NewSite(t)
	site.Store.JWTSecret = string(secret)
	node := site.Start(t)
	genuine := node.Do(register, vars{"input": account("ada")}).Get("register.token").String()
	signUp(node, "ben")

	claims := jwt.MapClaims{}
	_, err := jwt.ParseWithClaims(genuine, claims, func(*jwt.Token) (any, error) { return secret, nil })
	require.NoError(t, err)
	assert.InDelta(t, (24 * time.Hour).Seconds(), claims["exp"].(float64)-claims["iat"].(float64), 0)

	bearer := func(method jwt.SigningMethod, key any, changes jwt.MapClaims) string {
		changed := maps.Clone(claims)
		maps.Copy(changed, changes)
		token, err := jwt.NewWithClaims(method, changed).SignedString(key)
		require.NoError(t, err)
		return "Bearer " + token
	}
	hs256 := jwt.SigningMethodHS256
	for _, good := range []string{bearer(hs256, secret, nil), "bearer  " + genuine} {
		assert.Equal(t, "1", node.WithHeader("Authorization", good).Do(whoAmI, nil).Get("me.id").String())
	}
	for name, bad := range map[string]string{
		"expired":           bearer(hs256, secret, jwt.MapClaims{"exp": time.Now().Add(-time.Minute).Unix()}),
		"never expiring":    bearer(hs256, secret, jwt.MapClaims{"exp": nil}),
		"another secret":    bearer(hs256, []byte("some other secret, of about that length"), nil),
		"no algorithm":      bearer(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil),
		"another algorithm": bearer(jwt.SigningMethodHS512, secret, nil),
		"another user":      bearer(hs256, secret, jwt.MapClaims{"sub": "2"}),
		"no user":           bearer(hs256, secret, jwt.MapClaims{"sub": "0", "jti": "0"}),
		"another audience":  bearer(hs256, secret, jwt.MapClaims{"aud": "elsewhere"}),
		"cut short":         "Bearer " + genuine[:len(genuine)-1],
		"undefined":         "Bearer undefined",
		"empty":             "Bearer",
		"no scheme":         genuine,
	} {
		response := node.WithHeader("Authorization", bad).Send(`{ paginateTweets { hasNextPage } }`, nil)
		assert.Equal(t, unauthenticated, response.Code(), name)
		assert.Equal(t, http.StatusUnauthorized, response.Status, name)
		assert.False(t, response.Get("data").Exists(), name)
	}
}
