package match

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestTheBestMatchWalkedFromThePresentToTheGoal(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		updateProfile(c.users[nurseToDeveloper], vars{"birthday": "1990-06-02"})
		c.users[newcomer].Do(`mutation($id: ID!) { followUser(id: $id) { id } }`, vars{"id": nurseToDeveloper})

		c.Import(`{"type":"footprint","id":"` + footprintID(asker, 9) + `","authorId":1,"kind":"LIFE","occurAt":"2020-01",` +
			`"title":"Baked my first bread"}`)

		answer := ask(c.users[asker], toDevelop)
		assert.JSONEq(t, `[{"id":"2","followerCount":1},21,25,["Ward nurse","Evening classes","Software developer"],
			"Ward nurse","Software developer"]`,
			answer.Get("0.[user,startAge,endAge,footprints.#.title,likePresent.title,likeGoal.title]").Raw)
		assert.ElementsMatch(t, []int{nurseToDeveloper, developerToNurse, bakerToDeveloper, nurseToChef, teacherToPilot},
			peopleIn(answer))
		assert.JSONEq(t, `[null,null]`, answer.Get("1.[startAge,endAge]").Raw, "no birthday")
		previous := 1.0
		for _, score := range answer.Get("#.score").Array() {
			assert.True(t, score.Float() > 0 && score.Float() <= previous, answer.Raw)
			previous = score.Float()
		}
		assert.Equal(t, nurseToChef, peopleIn(ask(c.users[asker], "I'd love to cook for a living"))[0])
		assert.Len(t, c.users[asker].Do(roleModels, vars{"goal": toDevelop, "limit": 2}).Get("roleModels").Array(), 2)

		updateProfile(c.users[nurseToDeveloper], vars{"showAges": false})
		assert.JSONEq(t, `[null,null]`, ask(c.users[asker], toDevelop).Get("0.[startAge,endAge]").Raw)
	})
}

func TestAGoalInOneLanguageFindsAStoryInAnother(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		for _, goal := range []string{"我想成為軟體工程師", "我想当程序员"} {
			assert.Equal(t, nurseToDeveloper, peopleIn(ask(c.users[asker], goal))[0], goal)
		}
		assert.Equal(t, teacherToPilot, peopleIn(ask(c.users[newcomer], "I want to be an airline pilot"))[0])
	})
}

func TestAProfileOrAnswersStandInForFootprints(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		me := c.users[newcomer]
		untold := ask(me, toDevelop)
		assert.ElementsMatch(t, []int{nurseToDeveloper, bakerToDeveloper}, peopleIn(untold)[:2])
		assert.Equal(t, "null", untold.Get("0.likePresent").Raw)

		updateProfile(me, vars{"lifeRole": "Bakery worker"})
		assert.Equal(t, bakerToDeveloper, peopleIn(ask(me, toDevelop))[0])
		updateProfile(me, vars{"lifeRole": nil})

		answer := func(question, text string) {
			me.Do(`mutation($answers: [AnswerInput!]!) { answerQuestions(answers: $answers) { isDone } }`,
				vars{"answers": []vars{{"question": question, "text": text}}})
		}
		answer("MOTIVE", "Night shifts as a hospital nurse wore me out")
		assert.Equal(t, nurseToDeveloper, peopleIn(ask(me, toDevelop))[0])

		scoreOfChef := func() float64 { return ask(me, "A new job").Get(`#(user.id=="5").score`).Float() }
		before := scoreOfChef()
		answer("FIELD", "Cooking in restaurants")
		assert.Greater(t, scoreOfChef(), before, "an answer about the goal counts towards it")
	})
}

func TestChangesTakeEffectAtOnceWhileTheIndexLags(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		me := c.users[asker].On(c.site.Start(t))
		require.Len(t, peopleIn(ask(me, toDevelop)), 5)
		audience := func(user, n int, public bool) {
			input := apptest.OnlyFor("1")
			if public {
				input = vars{"inheritViewPermissions": true, "inheritEditPermissions": true}
			}
			c.users[user].Do(`mutation($id: ID!, $input: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $input) { id } }`,
				vars{"id": footprintID(user, n), "input": input})
		}

		audience(nurseToDeveloper, 2, false)
		assert.JSONEq(t, `["Ward nurse","Software developer"]`, ask(me, toDevelop).Get("0.footprints.#.title").Raw,
			"even a footprint that the asker may see")
		audience(bakerToDeveloper, 1, false)
		c.users[nurseToChef].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": footprintID(nurseToChef, 0)})
		c.users[developerToNurse].Do(`mutation($id: ID!) { updateTweet(id: $id, input: {title: "Midwife"}) { id } }`,
			vars{"id": footprintID(developerToNurse, 1)})
		updateProfile(c.users[teacherToPilot], vars{"matchable": false})
		assert.Equal(t, []int{nurseToDeveloper}, peopleIn(ask(me, toDevelop)))

		audience(bakerToDeveloper, 1, true)
		c.AwaitStories()
		assert.ElementsMatch(t, []int{nurseToDeveloper, bakerToDeveloper, developerToNurse}, peopleIn(ask(me, toDevelop)))
	})
}

func TestBlockedAndMutedPeopleAreNoRoleModels(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		c.users[asker].Do(`mutation { muteUser(id: 2) { id } blockUser(id: 3) { id } }`, nil)
		c.users[bakerToDeveloper].Do(`mutation { blockUser(id: 1) { id } }`, nil)
		c.users[nurseToChef].Do(`mutation { muteUser(id: 1) { id } }`, nil)
		assert.ElementsMatch(t, []int{nurseToChef, teacherToPilot}, peopleIn(ask(c.users[asker], toDevelop)))
	})
}

func TestOnlyWhatIsPublishedAndHasHappenedCounts(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		create := func(input vars) string {
			return c.users[oneFootprint].Do(`mutation($input: FootprintInput!) { createFootprint(input: $input) { id } }`,
				vars{"input": input}).Get("createFootprint.id").String()
		}
		isOfferedAfterPublishing := func(id string) bool {
			c.users[oneFootprint].Do(`mutation($id: ID!) { publishFootprint(id: $id) { id } }`, vars{"id": id})
			c.AwaitStories()
			return slices.Contains(peopleIn(ask(c.users[asker], toDevelop)), oneFootprint)
		}
		draft := create(vars{"title": "Senior developer", "occurAt": 1.6e9})
		assert.False(t, isOfferedAfterPublishing(create(vars{"title": "Chief developer", "occurAt": 9e9})))
		assert.True(t, isOfferedAfterPublishing(draft))
	})
}

func TestALongStretchKeepsItsEnds(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		var lines []string
		for n := range 30 {
			lines = append(lines, fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":%d,"title":"Holiday","occurAt":"2011-01-%d"}`,
				footprintID(nurseToChef, 100+n), nurseToChef, n+1))
		}
		c.Import(lines...)
		c.AwaitStories()
		assert.JSONEq(t, `[20,"Ward nurse","Restaurant chef"]`,
			ask(c.users[asker], "I want to be a chef").Get("0.footprints.[#,0.title,19.title]").Raw)
	})
}

func TestBadQuestionsAreRefusedBeforeTheModelIsNeeded(t *testing.T) {
	t.Parallel()
	users := apptest.Start(t).Users(1)
	users[0].Fails("UNAUTHENTICATED", roleModels, vars{"goal": toDevelop})
	for field, variables := range map[string]vars{"goal": {"goal": " \r\n"}, "limit": {"goal": toDevelop, "limit": 21}} {
		assert.Equal(t, field, users[1].Fails("BAD_USER_INPUT", roleModels, variables).Get("extensions.field").String())
	}
	users[1].Fails("BAD_USER_INPUT", roleModels, vars{"goal": strings.Repeat("想", 501)})
}

func TestThoseWhoWentTheOppositeWayDoNotCrowdOutTheOthers(t *testing.T) {
	onBothIndexes(t, func(t *testing.T, c community) {
		var lines []string
		for user := 100; user < 400; user++ {
			lines = append(lines, fmt.Sprintf(`{"type":"user","id":%d,"userName":"user%[1]d"}`, user))
		}
		for user := 100; user < 400; user++ {
			for n, title := range []string{"Software developer", "Hospital nurse"} {
				lines = append(lines, fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":%d,"title":%q,"occurAt":%d}`,
					footprintID(user, n), user, title, n))
			}
		}
		c.Import(lines...)
		c.AwaitStories()
		assert.Equal(t, []int{nurseToDeveloper, bakerToDeveloper}, peopleIn(ask(c.users[asker], toDevelop))[:2])
	})
}
