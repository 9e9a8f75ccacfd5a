package api

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestRegisteringSignsInAndMakesNoAdministrator(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	assert.JSONEq(t, `{"me":null}`, node.Do(whoAmI, nil).Raw)

	token := node.Do(register, vars{"input": with(account("Ada"), "firstName", "Ada")}).Get("register.token").String()
	assert.JSONEq(t,
		`{"id":"1","userName":"Ada","firstName":"Ada","lastName":null,"email":"Ada@example.org","isAdmin":false}`,
		node.WithToken(token).Do(`{ me { id userName firstName lastName email isAdmin } }`, nil).Get("me").Raw)
}

func TestRegisteringRefuses(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	signUp(node, "zoé")
	for _, c := range []struct{ code, field, value string }{
		{conflict, "userName", "ZOÉ"},
		{conflict, "userName", "zoe\u0301"},
		{conflict, "userName", "ｚｏé"},
		{conflict, "email", "ZOÉ@Example.ORG"},
		{badInput, "userName", ""},
		{badInput, "userName", "two words"},
		{badInput, "userName", "a@example.org"},
		{badInput, "email", ""},
		{badInput, "email", "nobody"},
		{badInput, "email", "Ben <ben@example.org>"},
		{badInput, "firstName", "two\nlines"},
	} {
		assertField(t, c.field, node.Fails(c.code, register, vars{"input": with(account("ben"), c.field, c.value)}))
	}
	assert.Equal(t, "2", signUp(node, "zoe").Do(whoAmI, nil).Get("me.id").String(), "an accent makes another name")
}

func TestLoginTakesANameOrAddressInAnyCaseAndWidth(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	signUp(node, "Ada")
	for _, typed := range []string{"Ada", "ADA", "ａｄａ", " ada ", "ada@EXAMPLE.org", "ａｄａ＠ｅｘａｍｐｌｅ．ｏｒｇ"} {
		assert.Equal(t, "1", signIn(node, typed, goodPassword).Do(whoAmI, nil).Get("me.id").String(), typed)
	}
	wrongPassword := node.Fails(unauthenticated, login, vars{"login": "ada", "password": "CORRECT HORSE"})
	wrongName := node.Fails(unauthenticated, login, vars{"login": "nobody", "password": goodPassword})
	assert.Equal(t, wrongPassword.Raw, wrongName.Raw, "the answer tells who has an account")
}

func TestANameAndAnAddressAreStoredAsTheyWereMeant(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	for _, c := range []struct{ name, email, want string }{
		{" @ada", "ａｄａ＠ｅｘａｍｐｌｅ．ｏｒｇ", `["ada","ada@example.org"]`},
		{"＠ben", "Ben@example。org", `["ben","Ben@example.org"]`},
	} {
		node.Do(register, vars{"input": with(account(c.name), "email", c.email)})
		assert.Equal(t, c.want, signIn(node, c.email, goodPassword).Do(`{ me { userName email } }`, nil).Get("me.@values").Raw)
	}
}

func TestASignInShowsItsOwnerTheirAddress(t *testing.T) {
	t.Parallel()
	const owner = `{"user":{"email":"ada@example.org"}}`
	node := apptest.Start(t)
	assert.JSONEq(t, `{"register":`+owner+`,"login":`+owner+`}`, node.Do(`mutation($input: RegisterInput!) {
		register(input: $input) { user { email } }
		login(login: "ada", password: "`+goodPassword+`") { user { email } }
	}`, vars{"input": account("ada")}).Raw)
	assert.JSONEq(t, `{"user":{"email":null}}`, node.Do(`{ user(id: 1) { email } }`, nil).Raw)
}

func TestUsersAreFoundByIDOrName(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada, ben := signUp(node, "ada"), signUp(node, "ben")
	const find = `{
		byID: user(id: 1) { email } byName: userByName(userName: "@ADA") { email }
		noID: user(id: 3) { id } noName: userByName(userName: "ada@example.org") { id } }`
	assert.JSONEq(t,
		`{"byID":{"email":"ada@example.org"},"byName":{"email":"ada@example.org"},"noID":null,"noName":null}`,
		ada.Do(find, nil).Raw)
	for _, other := range []*client{ben, node.Client} {
		assert.JSONEq(t, `{"byID":{"email":null},"byName":{"email":null},"noID":null,"noName":null}`,
			other.Do(find, nil).Raw)
	}
}

func TestAProfileChangesOnlyWhereAsked(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada := signUp(node, "ada")
	signUp(node, "ben")
	update := func(input vars) string { return ada.Do(updateProfile, vars{"input": input}).Get("updateProfile").Raw }

	update(vars{"firstName": "Ada", "lastName": "King"})
	assert.JSONEq(t, `{"userName":"ADA","email":"ada@example.org","firstName":"Ada","lastName":null}`,
		update(vars{"userName": "ADA", "lastName": nil}))

	ada.Fails(conflict, updateProfile, vars{"input": vars{"userName": "Ben"}})
	ada.Fails(conflict, updateProfile, vars{"input": vars{"email": "Ben@example.org", "currentPassword": goodPassword}})
	assertField(t, "currentPassword", ada.Fails(badInput, updateProfile, vars{"input": vars{"email": "thief@example.org"}}))
	ada.Fails(badInput, updateProfile, vars{"input": vars{"userName": nil}})
	node.Fails(unauthenticated, updateProfile, vars{"input": vars{"firstName": "Nobody"}})

	update(vars{"userName": "countess", "email": "countess@example.org", "currentPassword": goodPassword})
	assert.Equal(t, "countess", node.Do(`{ user(id: 1) { userName } }`, nil).Get("user.userName").String())
	signIn(node, "countess@example.org", goodPassword)
	node.Fails(unauthenticated, login, vars{"login": "ada", "password": goodPassword})
	node.Do(register, vars{"input": vars{"userName": "augusta", "email": "ada@example.org", "password": goodPassword}})
}

func TestOnlyAnAdministratorCreatesUsers(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	ada := signUp(node, "ada")
	const create = `mutation { createUser(createUserInput: {userName: "ben", email: "b@example.org"}) { id email } }`
	node.Fails(unauthenticated, create, nil)
	ada.Fails(forbidden, create, nil)

	require.NoError(t, node.App.Accounts.SetAdmin(t.Context(), "ada", true))
	assert.JSONEq(t, `{"createUser":{"id":"2","email":null}}`, ada.Do(create, nil).Raw)
	ada.Fails(conflict, create, nil)

	node.Fails(unauthenticated, login, vars{"login": "ben", "password": ""})
	node.As(2).Do(changePassword, vars{"new": goodPassword})
	signIn(node, "ben", goodPassword)
}
