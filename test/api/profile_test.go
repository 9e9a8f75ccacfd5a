package api

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	aboutFields = "lifeRole introduction links hashtags birthday showAges matchable"
	updateAbout = `mutation($input: UpdateProfileInput!) { updateProfile(input: $input) { ` + aboutFields + ` } }`
)

func TestAProfileIsTidiedAndItsPrivatePartIsTheOwners(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	users[1].Do(updateAbout, vars{"input": vars{
		"lifeRole": " Nurse ", "introduction": "Days.\r\nNights.\n", "birthday": "1969/7/20", "showAges": false,
		"links":    []string{"example.org/a?b=http://c", "", " HTTP://example.org ", "http://example.org"},
		"hashtags": []string{"go", "#Go", "台北"},
	}})
	const public = `"lifeRole":"Nurse","introduction":"Days.\nNights.","hashtags":["#go","#台北"],
		"links":["https://example.org/a?b=http://c","http://example.org"]`
	read := func(c *client) string { return c.Do(`{ user(id: 1) { `+aboutFields+` } }`, nil).Get("user").Raw }
	assert.JSONEq(t, `{`+public+`,"birthday":"1969-07-20","showAges":false,"matchable":true}`, read(users[1]))
	assert.JSONEq(t, `{`+public+`,"birthday":null,"showAges":null,"matchable":null}`, read(users[2]))

	users[1].Do(updateAbout, vars{"input": vars{"introduction": nil, "links": nil, "hashtags": []string{}, "birthday": " "}})
	assert.JSONEq(t, `{"lifeRole":"Nurse","introduction":null,"hashtags":[],"links":[],
		"birthday":null,"showAges":false,"matchable":true}`,
		read(users[1]))
}

func TestBirthdaysAreReadAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	me := apptest.Start(t).Users(1)[1]
	for _, typed := range []string{
		"1990-05-07", " 1990-5-7 ", "1990/05/07", "1990.5.7", "19900507", "1990年5月7日", "1990 年 5 月 7 日", "１９９０－０５－０７",
		"7 May 1990", "may 7, 1990", "1990-05-07T00:00:00+08:00", "1990/5/7 0:00",
	} {
		answer := me.Do(updateAbout, vars{"input": vars{"birthday": typed}})
		assert.Equal(t, "1990-05-07", answer.Get("updateProfile.birthday").String(), typed)
	}
}

func TestABadProfileNamesItsFieldAndChangesNothing(t *testing.T) {
	t.Parallel()
	me := apptest.Start(t).Users(1)[1]
	numbered := func(format string, count int) (items []string) {
		for n := range count {
			items = append(items, fmt.Sprintf(format, n))
		}
		return items
	}
	for field, values := range map[string][]any{
		"birthday": {"05/07/1990", "1990-02-30", "9999-01-01", "soon"},
		"links": {
			"javascript:alert(1)", "javascript://example.org/%0Aalert(1)", "data:text/html,a.b",
			"a b.org", numbered("example.org/%d", 11),
		},
		"hashtags":     {numbered("tag%d", 31)},
		"introduction": {strings.Repeat("a", 2001)},
	} {
		for _, value := range values {
			assertField(t, field, me.Fails(badInput, updateAbout, vars{"input": vars{"lifeRole": "Changed", field: value}}))
		}
	}
	assert.JSONEq(t, `{"lifeRole":null}`, me.Do(`{ me { lifeRole } }`, nil).Get("me").Raw)
}

func TestTheQuestionnaireIsDoneWithFourAnswers(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(2)
	const answer = `mutation($answers: [AnswerInput!]!) { answerQuestions(answers: $answers) { isDone questions { answer } } }`
	say := func(question, text string) vars { return vars{"question": question, "text": text} }
	state := func(answers ...vars) string {
		return users[1].Do(answer, vars{"answers": answers}).Get("answerQuestions.[isDone,questions.#.answer]").Raw
	}
	assert.JSONEq(t, `[false,[null,"b",null,"d"]]`, state(say("GROWTH", " d "), say("FIELD", "b")))
	assert.JSONEq(t, `[true,["a","b","c","e"]]`, state(say("DIRECTION", "a"), say("MOTIVE", "c"), say("GROWTH", "e")))
	assert.JSONEq(t, `[false,["a",null,"c","e"]]`, state(say("FIELD", " ")))
	users[1].Fails(badInput, answer, vars{"answers": []vars{say("FIELD", "a"), say("FIELD", "b")}})
	users[0].Fails(unauthenticated, answer, vars{"answers": []vars{}})
	for _, other := range []*client{users[0], users[2]} {
		assert.JSONEq(t, `[false,[null,null,null,null]]`,
			other.Do(`{ questionnaire { isDone questions { prompt answer } } }`, nil).Get("questionnaire.[isDone,questions.#.answer]").Raw)
	}
}
