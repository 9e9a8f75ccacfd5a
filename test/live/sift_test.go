package live_test

import (
	"fmt"
	"testing"

	"github.com/pharos-server/pharos/internal/apptest"
)

// nestedGroups has the owner make a group that holds another, and gives a way to add user 2 to the inner or remove them.
func nestedGroups(owner *apptest.Client) (permissions vars, member func(verb string)) {
	group := func(input vars) string {
		return owner.Do(`mutation($input: CreateGroupInput!) { createGroup(createGroupInput: $input) { id } }`,
			vars{"input": input}).Get("createGroup.id").Str
	}
	inner := group(vars{"name": "Inner", "userIds": []string{}, "groupIds": []string{}})
	outer := group(vars{"name": "Outer", "userIds": []string{}, "groupIds": []string{inner}})
	return vars{"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsGroupIds": []string{outer}},
		func(verb string) {
			owner.Do(fmt.Sprintf(`mutation($id: ID!) { %sGroupMembers(id: $id, userIds: [2]) { id } }`, verb), vars{"id": inner})
		}
}

func TestAListenerHearsOfAGroupsTweetsWhileAMember(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	permissions, member := nestedGroups(users[1])
	stream := users[2].Subscribe(apptest.Transports[0], added, nil)
	for range 2 {
		users[1].Post(vars{"content": "outside", "permissions": permissions})
		post(users[1], "sentinel")
		requireAdded(t, stream, "sentinel")
		member("add")
		root := users[1].Post(vars{"content": "inside", "permissions": permissions})
		requireAdded(t, stream, "inside")
		users[1].Post(vars{"content": "reply", "parentTweetId": root})
		requireAdded(t, stream, "reply")
		member("remove")
	}
}

func TestTheAuthorsOfARestrictedThreadHearOfReplies(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	root := postFor(users[1], "root", "2")
	stream := users[1].Subscribe(apptest.Transports[0], added, nil)
	users[2].Post(vars{"content": "reply", "parentTweetId": root})
	requireAdded(t, stream, "reply")
	postFor(users[1], "only me")
	requireAdded(t, stream, "only me")
}

func TestAWatcherHearsOfWhatLeavesTheTweetItselfUntouched(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	permissions, member := nestedGroups(users[1])
	member("add")
	root := users[1].Post(vars{"content": "root", "permissions": permissions})
	id := users[1].Post(vars{"content": "reply", "parentTweetId": root})
	stream := users[2].Subscribe(apptest.Transports[0], changed, vars{"ids": []string{id}})
	for _, change := range []struct{ hide, show func() }{
		{func() { member("remove") }, func() { member("add") }},
		{
			func() { users[1].Do(`mutation { blockUser(id: 2) { id } }`, nil) },
			func() { users[1].Do(`mutation { unblockUser(id: 2) { id } }`, nil) },
		},
		{func() { users[1].Restrict(root) }, func() { users[1].Restrict(root, "2") }},
	} {
		change.hide()
		requireGone(t, stream, id)
		change.show()
		requireEdited(t, stream, id, "reply")
	}
	users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": root})
	requireGone(t, stream, id)
}
