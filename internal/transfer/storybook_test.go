package transfer_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/transfer"
)

func footprint(n int, more string) string {
	return fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":1,"title":"%d"%s}`, tweetID(n), n, more)
}

func about(kind string, user, n int, more string) string {
	return fmt.Sprintf(`{"type":%q,"userId":%d,"tweetId":%q%s}`, kind, user, tweetID(n), more)
}

func bowl(n, parent int) string {
	return fmt.Sprintf(`{"type":"bowl","id":%q,"authorId":2,"content":"Go","parentTweetId":%q,"isAccepted":1}`,
		tweetID(n), tweetID(parent))
}

func TestAStorybookIsLoadedOnce(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	lines := []string{
		`{"type":"user","id":1,"userName":"ada","lifeRole":"Nurse","birthday":"1940/5/7","matchable":"FALSE","hashtags":["care"]}`, ben,
		footprint(1, `,"occurAt":"1962-09","kind":" life ","isMilestone":"True"`), footprint(2, `,"occurAt":-1e9`),
		footprint(3, `,"occurAt":0,"isDraft":true`), bowl(4, 1), about("push", 1, 4, ""), about("reaction", 2, 1, `,"reaction":"fire"`),
		`{"type":"answer","userId":1,"question":"field","text":"Data"}`,
		`{"type":"card","userId":1,"slug":"ada","pinnedFootprintId":"` + tweetID(2) + `"}`,
	}
	for _, want := range []transfer.Summary{{Added: len(lines)}, {Present: len(lines)}} {
		summary, err := load(t, node, lines...)
		require.NoError(t, err)
		assert.Equal(t, want, summary)
	}
	assert.JSONEq(t, `{"featuredFootprint":{"title":"2"},"user":{"lifeRole":"Nurse","hashtags":["#care"],"tweetCount":2},
		"footprints":{"nodes":[
			{"footprintKind":"CAREER","isMilestone":false,"authorAge":null,"reactionCounts":{"fire":0},"bowls":{"nodes":[]}},
			{"footprintKind":"LIFE","isMilestone":true,"authorAge":22,"reactionCounts":{"fire":1},
				"bowls":{"nodes":[{"isAccepted":true,"pushCount":1}]}}]}}`,
		node.Do(`{ card(slug: "ada") { featuredFootprint { title } user { lifeRole hashtags tweetCount } footprints { nodes {
			footprintKind isMilestone authorAge reactionCounts { fire }
			bowls { nodes { isAccepted pushCount } } } } } }`, nil).Get("card").Raw)
	assert.JSONEq(t, `[false,["3"],"Data"]`,
		node.As(1).Do(`{ me { matchable drafts { nodes { title } } } questionnaire { questions { answer } } }`, nil).
			Get("[me.matchable,me.drafts.nodes.#.title,questionnaire.questions.1.answer]").Raw)
}

func TestABadStorybookLineIsNamedWithItsCause(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(ada, ben, tweet(1, ""), footprint(2, `,"occurAt":0`), footprint(3, `,"occurAt":0,"isDraft":true`), bowl(4, 2),
		`{"type":"card","userId":1}`)
	for line, cause := range map[string]string{
		footprint(9, ""):                                            "occurAt is missing",
		footprint(9, `,"occurAt":2010`):                             "looks like a year",
		footprint(9, `,"occurAt":"20100304"`):                       "looks like a year or a day",
		footprint(1, `,"occurAt":0`):                                `type is "footprint"`,
		`{"type":"user","id":2,"userName":"ben","matchable":false}`: "matchable is false",
		`{"type":"card","userId":1,"isOn":false}`:                   "isOn is false",
		footprint(9, `,"occurAt":0,"kind":"work"`):                  "kind must be one of",
		footprint(9, `,"occurAt":0,"draft":true`):                   `unknown key "draft"`,
		footprint(9, `,"occurAt":0,"isDraft":"nah"`):                "true or false",
		footprint(2, `,"occurAt":0,"isDraft":true`):                 "isDraft is true",
		tweet(9, `,"isDraft":true`):                                 `unknown key "isDraft"`,
		bowl(9, 1):                                                  "not a footprint",
		bowl(9, 3):                                                  "draft",
		about("like", 2, 3, ""):                                     "draft",
		about("push", 2, 2, ""):                                     "not a bowl",
		about("push", 2, 4, ""):                                     "only others",
		about("reaction", 2, 2, `,"reaction":"sad"`):                "reaction must be",
	} {
		_, err := load(t, node, line)
		assert.ErrorContains(t, err, cause, line)
	}
}
