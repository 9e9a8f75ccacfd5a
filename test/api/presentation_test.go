package api

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestATweetTellsEachViewerWhoseListApplies(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	const id = `"00000000-0000-4000-8000-00000000000`
	node.Import(
		`{"type":"tweet","id":`+id+`1","authorId":1,"content":"open #a","hashtags":["b"]}`,
		`{"type":"tweet","id":`+id+`2","authorId":1,"content":"listed","permissions":`+
			`{"inheritViewPermissions":false,"inheritEditPermissions":true,"viewPermissionsUserIds":[2]}}`,
		`{"type":"tweet","id":`+id+`3","authorId":2,"content":"inherits","parentTweetId":`+id+`2"}`,
		`{"type":"footprint","id":`+id+`4","authorId":2,"content":"draft","occurAt":1,"isDraft":true}`,
	)
	const read = `{ tweets(ids: [` + id + `1", ` + id + `2", ` + id + `3", ` + id + `4"]) {
		audience givenHashtags parts { target } } }`
	for viewer, want := range []string{
		`["PUBLIC"]`, `["PUBLIC","SET_BY_CALLER","SET_BY_CALLER"]`, `["PUBLIC","SET_BY_OTHER","SET_BY_OTHER","DRAFT"]`,
	} {
		assert.JSONEq(t, want, users[viewer].Do(read, nil).Get("tweets.#.audience").Raw)
	}
	assert.JSONEq(t, `[["#b"],[null,"#a"]]`, node.Do(read, nil).Get("tweets.0.[givenHashtags,parts.#.target]").Raw)
}

func TestMyGroupsAreFoundByNameAndSayHowIBelong(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	users := node.Users(2)
	node.Import(
		`{"type":"group","id":1,"name":"Inner CREW","creatorId":2,"userIds":[1]}`,
		`{"type":"group","id":2,"name":"Outer crew","creatorId":2,"groupIds":[1]}`,
		`{"type":"group","id":3,"name":"Crews of mine","creatorId":1}`,
		`{"type":"group","id":4,"name":"Hidden crew","creatorId":2}`,
		`{"type":"group","id":5,"name":"Choir","creatorId":1}`,
	)
	found := users[1].Do(`{ myGroups(name: " ｃｒｅｗ ") { nodes { viewerMembership } } }`, nil)
	assert.JSONEq(t, `["DIRECT","NESTED","NONE"]`, found.Get("myGroups.nodes.#.viewerMembership").Raw)
}

func TestADisplayNameFollowsItsScript(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(
		`{"type":"user","id":1,"userName":"a","firstName":"Ada","lastName":"Example"}`,
		`{"type":"user","id":2,"userName":"b","firstName":"小明","lastName":"王"}`,
		`{"type":"user","id":3,"userName":"c"}`,
	)
	names := node.Do(`{ a: user(id: 1) { displayName } b: user(id: 2) { displayName } c: user(id: 3) { displayName } }`, nil)
	assert.JSONEq(t, `["Ada Example","王小明","c"]`, names.Get("@values.#.displayName").Raw)
}

func TestOnlyTheDemoGivesOutItsPassword(t *testing.T) {
	t.Parallel()
	const ask = `{ demo { password people { id } } }`
	site := apptest.NewSite(t)
	assert.Len(t, site.StartDemo(t).Do(ask, nil).Get("demo.people").Array(), 6)
	assert.JSONEq(t, `{"demo":null}`, site.Start(t).Do(ask, nil).Raw)
}
