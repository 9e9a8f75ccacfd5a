package leak

import "maps"

func (s *site) edit(userID int64, id, content string) {
	s.t.Helper()
	s.As(userID).Do(`mutation($id: ID!, $text: String) { updateTweet(id: $id, input: {content: $text}) { id } }`,
		object{"id": id, "text": content})
}

// post makes a tweet from the fields of all the parts.
func (s *site) post(userID int64, parts ...object) (id string) {
	s.t.Helper()
	input := object{}
	for _, part := range parts {
		maps.Copy(input, part)
	}
	const create = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }`
	return s.As(userID).Do(create, object{"input": input}).Get("createTweet.id").String()
}

// onlyFor is the permissions for a tweet's author and these users.
func onlyFor(userIDs ...int) object {
	return object{"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsUserIds": userIDs}
}

func (s *site) setPermissions(id string, permissions object) {
	s.t.Helper()
	const set = `mutation($id: ID!, $to: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $to) { id } }`
	s.As(author).Do(set, object{"id": id, "to": permissions})
}

func (s *site) hide(id string) {
	s.t.Helper()
	s.setPermissions(id, onlyFor())
}

func (s *site) report(userID int64, id string) {
	s.t.Helper()
	s.As(userID).Do(`mutation($id: ID!) { reportTweet(id: $id) }`, object{"id": id})
}

func (s *site) remove(id string) {
	s.t.Helper()
	s.As(author).Do(`mutation($id: ID!) { removeTweet(id: $id) }`, object{"id": id})
}
