package safety

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	signUp = `mutation($name: String!, $email: String!) {
		register(input: {userName: $name, email: $email, password: "` + password + `"}) { token } }`
	createUser = `mutation($name: String!) { createUser(createUserInput: {userName: $name}) { id } }`
	rename     = `mutation($name: String) { updateProfile(input: {userName: $name}) { userName } }`
	setSlug    = `mutation($name: String) { updateCard(input: {slug: $name}) { slug } }`
	moveTo     = `mutation($email: String, $password: String) {
		updateProfile(input: {email: $email, currentPassword: $password}) { id } }`

	cyrillicMaria = "m\u0430ria"
)

func named(name string) vars { return vars{"name": name} }

// passDays brings every hold nearer to its end.
func (c *community) passDays(days int) {
	c.backdate(fmt.Sprintf("UPDATE name_claims SET expire_time = expire_time - %d WHERE expire_time > 0", days*24*3600))
	require.NoError(c.t, c.App.Accounts.PruneHolds(c.t.Context()))
}

// moved is a new installation with this one's export, which it also gives.
func (c *community) moved() (*apptest.Node, string) {
	var file bytes.Buffer
	_, err := c.App.Exporter.Export(c.t.Context(), &file)
	require.NoError(c.t, err)
	there := apptest.Start(c.t)
	there.Import(file.String())
	return there, file.String()
}

func TestLookAlikeNamesAreRefusedEverywhere(t *testing.T) {
	c := start(t)
	users := c.Users(2)
	c.makeAdmin("user1")
	for name, lookAlikes := range map[string][]string{
		"maria": {cyrillicMaria, "M\u0410RIA", "\u041Caria", "rnaria", "mar\u0456a"},
		"Bill":  {"BiII", "bi11", "\u0412ill"},
		"Ian":   {"lan", "1an"},
		"bob":   {"b0b", "B\u039FB", "\u0412\u041E\u0412"},
		"力也":    {"カ也"},
	} {
		users[1].Do(createUser, named(name))
		for _, lookAlike := range lookAlikes {
			assert.Equal(t, "userName", users[2].Fails(conflict, rename, named(lookAlike)).Get("extensions.field").Str)
			users[1].Fails(conflict, createUser, named(lookAlike))
			c.Fails(conflict, signUp, vars{"name": lookAlike, "email": "new@example.org"})
		}
	}
	for _, distinct := range []string{
		"user3", "user10", "user11", "marla", "maría", "мария", "ali", "all", "王小明", "王小朋", "ada_l", "ada.l",
	} {
		users[1].Do(createUser, named(distinct))
	}
	users[2].Do(rename, named("biii"))
	users[2].Fails(conflict, rename, named("BiII"))
	users[2].Do(rename, named("Biii"))

	users[1].Do(setSlug, named("paul-m"))
	users[2].Fails(conflict, setSlug, named("pau1-rn"))
	users[2].Do(setSlug, named("maria"))
}

func TestStoredLookAlikesKeepTheirNames(t *testing.T) {
	c := start(t)
	c.Import(`{"type":"user","id":1,"userName":"maria"}`, `{"type":"user","id":2,"userName":"`+cyrillicMaria+`"}`,
		`{"type":"card","userId":1,"slug":"mary"}`, `{"type":"card","userId":2,"slug":"rnary"}`)
	first, second := c.As(1), c.As(2)
	second.Do(`mutation($name: String) { updateProfile(input: {userName: $name, lifeRole: "Baker"}) { id }
		updateCard(input: {slug: "rnary", isOn: false}) { id } }`, named(cyrillicMaria))
	first.Do(rename, named("Maria"))
	first.Do(rename, named("mia"))
	second.Fails(conflict, rename, named("maria"))
	first.Do(rename, named("maria"))
}

func TestANameThatShowsAsNothingIsNoName(t *testing.T) {
	c := start(t)
	ada := c.Users(1)[1]
	const setNames = `mutation($name: String) {
		updateProfile(input: {firstName: $name, lastName: $name}) { firstName lastName displayName } }`
	const nameless = `{"firstName":null,"lastName":null,"displayName":"user1"}`
	for _, blank := range []string{
		"\u3164", "\uFFA0\u115F\u1160", "\u200B \u200D", "\u2800", "\u00AD\uFE0F", "\u034F", "\u202E\U000E0041",
	} {
		assert.JSONEq(t, nameless, ada.Do(setNames, named(blank)).Get("updateProfile").Raw, "%+q", blank)
	}
	for _, name := range []string{"علی\u200Cرضا", "👩\u200D🚀", "❤\uFE0F", "e\u0301"} {
		assert.Equal(t, name, ada.Do(setNames, named(name)).Get("updateProfile.firstName").Str)
	}
	c.backdate("UPDATE users SET first_name = '\u3164', last_name = NULL")
	assert.JSONEq(t, nameless, c.Do(`{ user(id: 1) { firstName lastName displayName } }`, nil).Get("user").Raw)
}

func TestAFreedNameIsHeldForNinetyDays(t *testing.T) {
	for way, mutation := range map[string]string{"user name": rename, "slug": setSlug} {
		t.Run(way, func(t *testing.T) {
			c := start(t)
			users := c.Users(3)
			eve, leaver, other := users[1], users[2], users[3]
			for _, name := range []string{"evelyn", "away", "evelyn", "away"} {
				eve.Do(mutation, named(name))
			}
			leaver.Do(mutation, named("samuel"))
			leaver.Do(deleteAccount, nil)
			there, export := c.moved()
			assert.NotContains(t, export, "samuel")
			assert.NotContains(t, export, "user2")

			c.passDays(89)
			for _, held := range []string{"evelyn", "EVELYN", "eve1yn", "samuel", "sarnuel"} {
				other.Fails(conflict, mutation, named(held))
				there.As(3).Fails(conflict, mutation, named(held))
			}
			there.As(1).Do(mutation, named("evelyn"))
			c.passDays(1)
			c.assertEmpty("name_claims WHERE user_id = 2")
			other.Do(mutation, named("evelyn"))
			other.Do(mutation, named("samuel"))
			eve.Fails(conflict, mutation, named("evelyn"))
			other.Fails(conflict, mutation, named("away"))
		})
	}
}

func TestNobodyHoardsNames(t *testing.T) {
	c := start(t)
	ada := c.Users(1)[1]
	for n := range 5 {
		ada.Do(rename, named(fmt.Sprint("name", n)))
	}
	assert.InDelta(t, 90*24*3600, ada.Fails(rateLimited, rename, named("another")).Get("extensions.retryAfter").Int(), 3600)
	ada.Do(rename, named("NAME4"))
	ada.Do(rename, named("name2"))
	for n := range 11 {
		ada.Do(setSlug, named(fmt.Sprint("slug", n)))
	}
	ada.Fails(rateLimited, setSlug, named("another"))
	for range 90 {
		ada.Do(setSlug, vars{"name": nil})
	}
	ada.Fails(rateLimited, setSlug, vars{"name": nil})
	ada.Do(`mutation { updateCard(input: {isOn: false}) { id } }`, nil)
	c.passDays(90)
	ada.Do(rename, named("another"))
	ada.Do(setSlug, named("another"))
}
