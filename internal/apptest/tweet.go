package apptest

// Post makes a tweet from a CreateTweetInput, and gives its id.
func (c *Client) Post(input Vars) string {
	c.t.Helper()
	return c.Do(`mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`, Vars{"input": input}).
		Get("createTweet.id").Str
}

// Restrict leaves a tweet to its author and these users.
func (c *Client) Restrict(id string, userIDs ...string) {
	c.t.Helper()
	c.Do(`mutation($id: ID!, $input: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $input) { id } }`,
		Vars{"id": id, "input": OnlyFor(userIDs...)})
}

// OnlyFor is the permissions of a tweet that only its author and these users may view.
func OnlyFor(userIDs ...string) Vars {
	return Vars{"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsUserIds": userIDs}
}
