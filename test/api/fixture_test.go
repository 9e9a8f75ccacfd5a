package api

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
)

type (
	client = apptest.Client
	vars   = apptest.Vars
)

// The codes are spelt out, since clients depend on the spelling.
const (
	unauthenticated = "UNAUTHENTICATED"
	forbidden       = "FORBIDDEN"
	notFound        = "NOT_FOUND"
	badInput        = "BAD_USER_INPUT"
	conflict        = "CONFLICT"
	rateLimited     = "RATE_LIMITED"
)

const (
	goodPassword = "correct horse"
	unknownTweet = "00000000-0000-4000-8000-999999999999"

	whoAmI = `{ me { id } }`

	register = `mutation($input: RegisterInput!) { register(input: $input) { token user { id } } }`
	login    = `mutation($login: String!, $password: String!) {
		login(login: $login, password: $password) { token user { id } } }`
	changePassword = `mutation($current: String, $new: String!) {
		changePassword(currentPassword: $current, newPassword: $new) { token } }`
	updateProfile = `mutation($input: UpdateProfileInput!) {
		updateProfile(input: $input) { userName email firstName lastName } }`

	createGroup = `mutation($input: CreateGroupInput!) { createGroup(createGroupInput: $input) { id } }`
	addMembers  = `mutation($id: ID!, $users: [ID!], $groups: [ID!]) {
		addGroupMembers(id: $id, userIds: $users, groupIds: $groups) { id } }`
	removeMembers = `mutation($id: ID!, $users: [ID!], $groups: [ID!]) {
		removeGroupMembers(id: $id, userIds: $users, groupIds: $groups) { id } }`
	renameGroup = `mutation($id: ID!, $name: String!) { renameGroup(id: $id, name: $name) { name } }`
	leaveGroup  = `mutation($id: ID!) { leaveGroup(id: $id) }`
	removeGroup = `mutation($id: ID!) { removeGroup(id: $id) }`

	createTweet = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`
	updateTweet = `mutation($id: ID!, $input: UpdateTweetInput!, $expected: Int) {
		updateTweet(id: $id, input: $input, expectedVersion: $expected) { version } }`
	setPermissions = `mutation($id: ID!, $input: UpdateTweetPermissions!) {
		setTweetPermissions(id: $id, input: $input) { id } }`
)

func account(name string) vars {
	return vars{"userName": name, "email": name + "@example.org", "password": goodPassword}
}

// signUp registers an account and gives its client.
func signUp(node *apptest.Node, name string) *client {
	return node.WithToken(node.Do(register, vars{"input": account(name)}).Get("register.token").String())
}

func signIn(node *apptest.Node, name, password string) *client {
	return node.WithToken(node.Do(login, vars{"login": name, "password": password}).Get("login.token").String())
}

func makeGroup(c *client, input vars) string {
	return c.Do(createGroup, vars{"input": input}).Get("createGroup.id").String()
}

func readTweet(c *client, id, fields string) gjson.Result {
	return c.Do(`query($id: ID!) { tweet(id: $id) { `+fields+` } }`, vars{"id": id}).Get("tweet")
}

func readGroup(c *client, id, fields string) gjson.Result {
	return c.Do(`query($id: ID!) { group(id: $id) { `+fields+` } }`, vars{"id": id}).Get("group")
}

// list is a view or edit list. A nil one inherits.
type list struct{ users, groups []int }

func permissions(view, edit *list) vars {
	input := vars{"inheritViewPermissions": view == nil, "inheritEditPermissions": edit == nil}
	if view != nil {
		input["viewPermissionsUserIds"], input["viewPermissionsGroupIds"] = view.users, view.groups
	}
	if edit != nil {
		input["editPermissionsUserIds"], input["editPermissionsGroupIds"] = edit.users, edit.groups
	}
	return input
}

// pagesOf follows the cursors of a query that takes $after, and gives one field of each node, page by page.
func pagesOf(t *testing.T, c *client, query, pagePath, field string) (pages [][]string) {
	t.Helper()
	for variables := (vars{}); ; {
		page := c.Do(query, variables).Get(pagePath)
		if pages = append(pages, texts(page.Get("nodes.#."+field))); !page.Get("hasNextPage").Bool() {
			return pages
		}
		require.Less(t, len(pages), 100, "the pages do not end")
		variables["after"] = page.Get("endCursor").String()
	}
}

func texts(array gjson.Result) (values []string) {
	for _, item := range array.Array() {
		values = append(values, item.String())
	}
	return values
}

func assertField(t *testing.T, want string, refusal gjson.Result) {
	t.Helper()
	assert.Equal(t, want, refusal.Get("extensions.field").String(), refusal.Raw)
}

func toJSON(t *testing.T, value any) []byte {
	t.Helper()
	encoded, err := json.Marshal(value)
	require.NoError(t, err)
	return encoded
}

// numbered is the id of an imported tweet.
func numbered(n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", n) }

func oneTo(last int) []int {
	numbers := make([]int, last)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

func with(input vars, key string, value any) vars {
	input[key] = value
	return input
}
