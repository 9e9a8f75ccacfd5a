package api

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	textFields = "content title hashtags category location"
	restore    = `mutation($id: ID!, $version: Int!, $expected: Int) {
		restoreTweetRevision(id: $id, version: $version, expectedVersion: $expected) { version } }`
)

func fullTweet() vars {
	return vars{
		"content": "First #found", "title": "Title", "hashtags": []string{"given"}, "category": "Tech",
		"location": "Oslo", "permissions": permissions(nil, &list{users: []int{2}}),
	}
}

func TestNullClearsAndLeftOutStays(t *testing.T) {
	t.Parallel()
	ada := apptest.Start(t).Users(2)[1]
	for _, c := range []struct{ input, changed vars }{
		{vars{}, vars{}},
		{vars{"title": nil}, vars{"title": nil}},
		{vars{"category": nil}, vars{"category": nil}},
		{vars{"location": nil, "title": "Other"}, vars{"location": nil, "title": "Other"}},
		{vars{"hashtags": nil}, vars{"hashtags": []string{"#found"}}},
		{vars{"hashtags": []string{"new"}}, vars{"hashtags": []string{"#new", "#found"}}},
		{vars{"content": "Now #other"}, vars{"content": "Now #other", "hashtags": []string{"#given", "#other"}}},
	} {
		want := vars{
			"content": "First #found", "title": "Title", "hashtags": []string{"#given", "#found"},
			"category": "Tech", "location": "Oslo",
		}
		maps.Copy(want, c.changed)
		id := ada.Post(fullTweet())
		ada.Do(updateTweet, vars{"id": id, "input": c.input})
		assert.JSONEq(t, string(toJSON(t, want)), readTweet(ada, id, textFields).Raw, c.input)
	}

	id := ada.Post(fullTweet())
	assertField(t, "content", ada.Fails(badInput, updateTweet, vars{"id": id, "input": vars{"content": nil}}))

	// A form's untouched box arrives as a variable with no value.
	const byField = `mutation($id: ID!, $title: String, $location: String) {
		updateTweet(id: $id, input: {title: $title, location: $location}) { title location } }`
	assert.JSONEq(t, `{"updateTweet":{"title":"Title","location":null}}`,
		ada.Do(byField, vars{"id": id, "location": nil}).Raw)
}

func TestEveryEditIsKeptForTheAuthor(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(3)
	author, editor, reader := users[1], users[2], users[3]
	id := author.Post(fullTweet())
	original := readTweet(reader, id, textFields).Raw
	const history = "version lastEditor { id } revisions { nodes { version } }"
	assert.JSONEq(t, `{"version":1,"lastEditor":null,"revisions":null}`, readTweet(reader, id, history).Raw)

	author.Do(updateTweet, vars{"id": id, "input": vars{"content": "Second", "title": nil, "hashtags": nil}})
	editor.Do(updateTweet, vars{"id": id, "input": vars{"content": "Third", "category": "News", "location": nil}})
	reader.Fails(forbidden, updateTweet, vars{"id": id, "input": vars{"content": "Mine"}})
	assert.JSONEq(t, `{"version":3,"lastEditor":{"id":"2"},"revisions":null}`, readTweet(editor, id, history).Raw)

	editor.Fails(forbidden, restore, vars{"id": id, "version": 1})
	author.Fails(notFound, restore, vars{"id": id, "version": 4})
	author.Do(restore, vars{"id": id, "version": 1})
	assert.JSONEq(t, original, readTweet(reader, id, textFields).Raw)

	revisions := `query($after: String) { tweet(id: "` + id + `") {
		revisions(limit: 3, after: $after) { nodes { version content editor { id } } hasNextPage endCursor } } }`
	for field, want := range map[string][][]string{
		"version":   {{"4", "3", "2"}, {"1"}},
		"content":   {{"First #found", "Third", "Second"}, {"First #found"}},
		"editor.id": {{"1", "2", "1"}, {"1"}},
	} {
		assert.Equal(t, want, pagesOf(t, author, revisions, "tweet.revisions", field))
	}
}

func TestAnEditOfAnOldVersionConflicts(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	id := users[1].Post(fullTweet())
	users[2].Do(updateTweet, vars{"id": id, "input": vars{"content": "Theirs"}, "expected": 1})

	users[1].Fails(conflict, updateTweet, vars{"id": id, "input": vars{"content": "Mine"}, "expected": 1})
	users[1].Fails(conflict, restore, vars{"id": id, "version": 1, "expected": 1})
	assert.JSONEq(t, `{"content":"Theirs","version":2}`, readTweet(users[1], id, "content version").Raw)

	edited := users[1].Do(updateTweet, vars{"id": id, "input": vars{"content": "Mine"}, "expected": 2})
	assert.EqualValues(t, 3, edited.Get("updateTweet.version").Int())
}
