package images

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestATweetHasUpToNineImagesInOrder(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(1)
	ada, ids := users[1], uploads(t, users[1], 10)
	for _, refused := range [][]string{nil, ids, {ids[0], ids[0]}} {
		ada.Fails("BAD_USER_INPUT", createTweet, vars{"input": vars{"content": "", "imageIds": refused}})
	}
	tweet := post(ada, vars{"content": "", "imageIds": ids[:9]})
	assert.Equal(t, ids[:9], imageIDs(tweet))
	assert.Equal(t, tweet.Raw, read(users[0], tweet.Get("id").Str).Raw)
	assert.Equal(t, "[]", post(ada, vars{"content": "Words"}).Get("images").Raw)
}

func TestOnlyOnesOwnUnusedUploadsCanBeAttached(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	ada, ids := users[1], uploads(t, users[1], 3)
	good, used, dropped := ids[0], ids[1], ids[2]
	first := post(ada, vars{"content": "", "imageIds": []string{used, dropped}}).Get("id").Str
	edit(ada, first, vars{"imageIds": []string{used}})

	attach := func(id string) string {
		input := vars{"content": "", "imageIds": []string{good, id}}
		return ada.Fails("NOT_FOUND", createTweet, vars{"input": input}).Raw
	}
	for _, id := range []string{upload(t, users[2]), used, dropped, "nonsense"} {
		assert.Equal(t, attach(unknownID), attach(id))
	}
	assert.Len(t, ada.Do(`{ paginateTweets { nodes { id } } }`, nil).Get("paginateTweets.nodes").Array(), 1)
	post(ada, vars{"content": "", "imageIds": []string{good}})
}

func TestAChangeOfImagesIsAnEdit(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	ids := uploads(t, ada, 3)
	made := post(ada, vars{"content": "One", "imageIds": ids[:2]})
	id := made.Get("id").Str

	for _, step := range []struct {
		input   vars
		images  []string
		version int64
	}{
		{vars{"content": "Two"}, ids[:2], 2},
		{vars{"imageIds": ids[:2]}, ids[:2], 2},
		{vars{"imageIds": []string{ids[1], ids[0]}}, []string{ids[1], ids[0]}, 3},
		{vars{"imageIds": []string{ids[2], ids[1]}, "content": ""}, []string{ids[2], ids[1]}, 4},
		{vars{"imageIds": nil, "content": "Five"}, nil, 5},
	} {
		tweet := edit(ada, id, step.input)
		assert.Equal(t, step.images, imageIDs(tweet), step.input)
		assert.Equal(t, step.version, tweet.Get("version").Int(), step.input)
	}
	assertGone(t, ada, made.Get("images.0"))
}

func TestATweetIsNeverLeftWithNothing(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(1)[1]
	id := post(ada, vars{"content": "", "imageIds": uploads(t, ada, 1)}).Get("id").Str
	edit(ada, id, vars{"title": "Still no content"})
	ada.Fails("BAD_USER_INPUT", updateTweet, vars{"id": id, "input": vars{"imageIds": nil}})

	edit(ada, id, vars{"content": "Words", "imageIds": []string{}})
	ada.Fails("BAD_USER_INPUT", `mutation($id: ID!) { restoreTweetRevision(id: $id, version: 1) { id } }`,
		vars{"id": id})
}

func TestAnEditorLeavesTheImagesAlone(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	ids := uploads(t, users[1], 1)
	id := post(users[1], vars{"content": "One", "imageIds": ids, "permissions": vars{
		"inheritViewPermissions": true, "inheritEditPermissions": false, "editPermissionsUserIds": []string{"2"},
	}}).Get("id").Str

	for _, sent := range [][]string{nil, ids, uploads(t, users[2], 1)} {
		users[2].Fails("FORBIDDEN", updateTweet, vars{"id": id, "input": vars{"imageIds": sent}})
	}
	assert.Equal(t, ids, imageIDs(edit(users[2], id, vars{"content": "Two"})))
}
