package api

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

const permissionFields = `permissions {
	inheritViewPermissions viewPermissionsUserIds viewPermissionsGroupIds viewUsers { userName } viewGroups { name }
	inheritEditPermissions editPermissionsUserIds editPermissionsGroupIds editUsers { userName } editGroups { name } }`

func TestTheAuthorReadsTheListsBack(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(3)
	makeGroup(users[1], vars{"name": "Mine"})
	makeGroup(users[2], vars{"name": "Theirs", "userIds": []int{1}})
	set := permissions(&list{users: []int{3, 2}, groups: []int{1, 2}}, &list{users: []int{2}, groups: []int{1}})
	id := users[1].Post(vars{"content": "Hello", "permissions": set})
	readBack := func() string { return readTweet(users[1], id, permissionFields).Get("permissions").Raw }

	assert.JSONEq(t, `{
		"inheritViewPermissions": false, "viewPermissionsUserIds": ["2","3"], "viewPermissionsGroupIds": ["1","2"],
		"viewUsers": [{"userName":"user2"},{"userName":"user3"}], "viewGroups": [{"name":"Mine"},{"name":"Theirs"}],
		"inheritEditPermissions": false, "editPermissionsUserIds": ["2"], "editPermissionsGroupIds": ["1"],
		"editUsers": [{"userName":"user2"}], "editGroups": [{"name":"Mine"}]
	}`, readBack())
	assert.JSONEq(t, `{"permissions":null}`, readTweet(users[2], id, permissionFields).Raw)
	users[2].Fails(forbidden, setPermissions, vars{"id": id, "input": permissions(nil, nil)})

	// A group that was left stays on the list, unread, and one that was deleted goes.
	users[1].Do(leaveGroup, vars{"id": 2})
	users[1].Do(removeGroup, vars{"id": 1})
	const remaining = `{
		"inheritViewPermissions": false, "viewPermissionsUserIds": ["2","3"], "viewPermissionsGroupIds": ["2"],
		"viewUsers": [{"userName":"user2"},{"userName":"user3"}], "viewGroups": [],
		"inheritEditPermissions": false, "editPermissionsUserIds": ["2"], "editPermissionsGroupIds": [],
		"editUsers": [{"userName":"user2"}], "editGroups": []
	}`
	assert.JSONEq(t, remaining, readBack())

	// What was read back can be sent again, though that group could not be added anew.
	again := permissions(&list{users: []int{2, 3}, groups: []int{2}}, &list{users: []int{2}})
	users[1].Do(setPermissions, vars{"id": id, "input": again})
	assert.JSONEq(t, remaining, readBack())
	refusal := users[1].Fails(notFound, createTweet, vars{"input": vars{"content": "New", "permissions": again}})
	assertField(t, "viewPermissionsGroupIds", refusal)
}

func TestAnEditListSentWhileInheritingIsDropped(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	sent := with(permissions(nil, nil), "editPermissionsUserIds", []int{2})
	id := users[1].Post(vars{"content": "Hello", "permissions": sent})
	assert.JSONEq(t, `{"permissions":{"viewPermissionsUserIds":[],"editPermissionsUserIds":[]}}`,
		readTweet(users[1], id, "permissions { viewPermissionsUserIds editPermissionsUserIds }").Raw)
	assert.JSONEq(t, `{"viewerCanEdit":false}`, readTweet(users[2], id, "viewerCanEdit").Raw)

	users[1].Do(setPermissions, vars{"id": id, "input": permissions(&list{}, nil)})
	assert.Equal(t, "null", readTweet(users[2], id, "id").Raw)
}

func TestExplainAccessGivesTheReasonAndItsSource(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(5)
	makeGroup(users[1], vars{"name": "Staff"})
	makeGroup(users[1], vars{"name": "Mentors", "userIds": []int{3}, "parentGroupId": 1})
	public := users[1].Post(vars{"content": "Public"})
	root := users[1].Post(vars{"content": "Root", "permissions": permissions(
		&list{users: []int{2, 5}, groups: []int{1}}, &list{users: []int{4, 5}, groups: []int{1}})})

	reply := users[2].Post(vars{"content": "Reply", "parentTweetId": root})

	const explain = `query($id: ID!, $user: ID!, $right: AccessRight) { explainAccess(
		tweetId: $id, userId: $user, right: $right) { allowed reason source { id } groupId group { name } } }`
	for _, c := range []struct {
		id, right      string
		user           int
		allowed        bool
		reason, source string
	}{
		{public, "VIEW", 4, true, "PUBLIC", ""},
		{public, "EDIT", 1, true, "AUTHOR", ""},
		{public, "EDIT", 4, false, "AUTHOR_ONLY", ""},
		{root, "VIEW", 1, true, "AUTHOR", root},
		{root, "VIEW", 2, true, "LISTED", root},
		{root, "EDIT", 2, false, "NOT_LISTED", root},
		{reply, "VIEW", 1, true, "SOURCE_AUTHOR", root},
		{reply, "VIEW", 3, true, "GROUP_MEMBER", root},
		{reply, "VIEW", 4, false, "NOT_LISTED", root},
		{reply, "EDIT", 1, false, "NOT_LISTED", root},
		{reply, "EDIT", 3, true, "GROUP_MEMBER", root},
		{reply, "EDIT", 4, false, "CANNOT_VIEW", root},
		{reply, "EDIT", 5, true, "LISTED", root},
	} {
		want := vars{"allowed": c.allowed, "reason": c.reason, "source": nil, "groupId": nil, "group": nil}
		if c.source != "" {
			want["source"] = vars{"id": c.source}
		}
		if c.reason == "GROUP_MEMBER" {
			want["groupId"], want["group"] = "1", vars{"name": "Staff"}
		}
		got := users[1].Do(explain, vars{"id": c.id, "user": c.user, "right": c.right}).Get("explainAccess")
		assert.JSONEq(t, string(toJSON(t, want)), got.Raw, c)
	}

	users[2].Fails(forbidden, explain, vars{"id": reply, "user": 3})
	users[2].Fails(forbidden, explain, vars{"id": public, "user": 3})
	assert.JSONEq(t, `{"explainAccess":null}`, users[4].Do(explain, vars{"id": root, "user": 4}).Raw)
}

func TestOneCallChangesBothListsOfALargeThread(t *testing.T) {
	t.Parallel()
	const size = 1100 // past 1,000, a tweet may be late into a list, though never late out of one
	node := apptest.Start(t)
	users := node.Users(4)
	var lines []string
	for _, n := range oneTo(size) {
		tweet := vars{"type": "tweet", "id": numbered(n), "authorId": 1, "content": "Hello", "createTime": n}
		if n > 1 {
			tweet["parentTweetId"] = numbered(n / 2)
		}
		lines = append(lines, string(toJSON(t, tweet)))
	}
	node.Import(lines...)

	const hidden, readOnly, editable = `null`, `{"viewerCanEdit":false}`, `{"viewerCanEdit":true}`
	for step, c := range []struct {
		view, edit *list
		want       [3]string // for users 2, 3 and 4
	}{
		{&list{users: []int{2, 3}}, &list{users: []int{2, 4}}, [3]string{editable, readOnly, hidden}},
		{&list{users: []int{3, 4}}, nil, [3]string{hidden, readOnly, readOnly}},
		{nil, &list{users: []int{3}}, [3]string{readOnly, editable, readOnly}},
		{&list{}, nil, [3]string{hidden, hidden, hidden}},
	} {
		users[1].Do(setPermissions, vars{"id": numbered(1), "input": permissions(c.view, c.edit)})
		for i, want := range c.want {
			reader := users[i+2]
			newest := func() string {
				return reader.Send(`{ paginateTweets(limit: 1) { nodes { id } } }`, nil).
					Get("data.paginateTweets.nodes.#.id").Raw
			}
			assert.JSONEq(t, want, readTweet(reader, numbered(size), "viewerCanEdit").Raw, "step %d", step)
			if want == hidden {
				assert.JSONEq(t, `[]`, newest(), "step %d", step)
				continue
			}
			listed := func() bool { return newest() == `["`+numbered(size)+`"]` }
			assert.Eventually(t, listed, time.Minute, 10*time.Millisecond, "step %d", step)
		}
	}
}
