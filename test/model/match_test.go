package model_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

const roleModelsQuery = `query($goal: String!) { roleModels(goal: $goal, limit: 20) {
	user { id } score startAge endAge likePresent { id } likeGoal { id } footprints { id version } } }`

var (
	goals      = []string{"write the news", "open a café in Zürich", "成為工程師"}
	matchCases = []string{
		"a match while the worker lags", "a matched footprint is hidden or removed", "a matched footprint is reworded",
		"a matched person opts out", "someone has too short a story", "a match with ages",
	}
)

// matching is a stage with the embedding model, whose worker runs only at catchUp.
type matching struct {
	*stage
	// embedded is the words of every tweet when the worker last caught up.
	embedded map[*model.Tweet]string
	// offered are the footprints that have been in an answer since then.
	offered []*model.Tweet
}

// Who ranks where is the embedding model's to say. Who and what may be in an answer at all is the rules'.
func TestRoleModelsWhileStoriesChange(t *testing.T) {
	t.Parallel()
	m := &matching{stage: newStageOn(t, apptest.NewSite(t).WithModel(t), 0)}
	for _, author := range m.cast {
		m.must(m.updateProfile(author, model.ProfilePatch{Birthday: &birthdays[m.IntN(len(birthdays))]}))
		for range 3 {
			m.tell(author)
		}
	}
	m.awaitModel()

	for range sized(12, 4) {
		m.catchUp()
		for _, asker := range m.cast {
			now := time.Now().Unix()
			require.ElementsMatch(t, m.world.Candidates(asker, now), m.roleModels(asker, m.anyNode()), "for user %d", asker)
			m.cover("someone has too short a story", len(m.world.Story(asker, now)) == 1)
		}
		for range 8 {
			c := m.disturb()
			found := m.roleModels(pick(m.dice, m.cast), m.nodeAfter(c.node))
			m.cover("a match while the worker lags", len(found) > 0)
		}
	}
	for _, name := range matchCases {
		t.Logf("%6d  %s", m.covered[name], name)
		if sized(1, 0) == 1 {
			assert.Positive(t, m.covered[name], "the run never came across this: %s", name)
		}
	}
}

// tell publishes a footprint that everyone may view. Now and then it has a picture and no words.
func (m *matching) tell(author model.UserID) change {
	tweet := model.NewTweet{Text: m.anyText()}
	if m.chance(12) {
		tweet = model.NewTweet{Images: []model.ImageID{m.upload(author)}}
	}
	return m.must(m.publish(author, m.must(m.createFootprint(author, tweet, m.anySettings())).tweet))
}

// disturb makes one change, mostly to a footprint that has just been in an answer.
func (m *matching) disturb() change {
	standing := where(m.offered, func(tweet *model.Tweet) bool { return m.world.Visible(model.Nobody, tweet.ID) != nil })
	tweet := pick(m.dice, standing)
	switch roll := m.IntN(100); {
	case tweet == nil || roll < 22:
		return m.tell(pick(m.dice, m.cast))
	case roll < 34:
		m.cover("a matched footprint is hidden or removed", true)
		return m.must(m.setPermissions(tweet.Author, tweet, viewableBy(users(maybe(m.dice, 70, m.cast)...))))
	case roll < 40:
		m.cover("a matched footprint is hidden or removed", true)
		return m.must(m.removeTweet(tweet.Author, tweet))
	case roll < 52:
		m.cover("a matched footprint is reworded", true)
		content := m.anyText().Content
		return m.must(m.editTweet(tweet.Author, tweet, model.Patch{Content: &content}, model.AnyVersion))
	case roll < 64:
		return m.must(m.updateFootprint(tweet.Author, tweet, m.anySettings(), model.AnyVersion))
	case roll < 70:
		m.cover("a matched person opts out", true)
		return m.must(m.updateProfile(tweet.Author, model.ProfilePatch{Matchable: new(bool)}))
	case roll < 80:
		matchable := true
		optedOut := where(m.cast, func(user model.UserID) bool { return m.world.Profile(user).OptedOut })
		return m.must(m.updateProfile(pick(m.dice, append(optedOut, tweet.Author)), model.ProfilePatch{Matchable: &matchable}))
	case roll < 85:
		hidden := m.anyThat(func(tweet *model.Tweet) bool { return tweet.Source(model.View) != nil })
		return m.setPermissions(hidden.Author, hidden, inherited)
	default:
		return pick(m.dice, footprintActions).play(m.stage)
	}
}

// awaitModel is needed because a node serves before its model is loaded.
func (m *matching) awaitModel() {
	m.catchUp()
	for node := range m.nodes {
		require.Eventually(m.t, func() bool {
			return m.client(ada, node).Send(roleModelsQuery, object{"goal": goals[0]}).Code() == ""
		}, time.Minute, 50*time.Millisecond)
	}
}

func (m *matching) catchUp() {
	node := m.anyNode()
	m.record("node %d embeds what has changed", node)
	m.nodes[node].AwaitStories()
	m.embedded, m.offered = map[*model.Tweet]string{}, nil
	for _, tweet := range m.world.Tweets {
		m.embedded[tweet] = tweet.Words()
	}
}

// roleModels asks, checks what must hold however far the worker lags, and gives the people.
func (m *matching) roleModels(asker model.UserID, node int) (people []model.UserID) {
	m.record("user %d asks node %d for role models", asker, node)
	matches := m.client(asker, node).Do(roleModelsQuery, object{"goal": pick(m.dice, goals)}).Get("roleModels")
	now, best := time.Now().Unix(), 1.0
	for _, match := range matches.Array() {
		user, score := model.UserID(match.Get("user.id").Int()), match.Get("score").Float()
		require.Contains(m.t, m.world.Candidates(asker, now), user, matches.Raw)
		require.NotContains(m.t, people, user, "one stretch each: %s", matches.Raw)
		require.True(m.t, 0 <= score && score <= best, "the best first: %s", matches.Raw)
		m.compareStretch(asker, match, m.world.Story(user, now))
		people, best = append(people, user), score
	}
	return people
}

func (m *matching) compareStretch(asker model.UserID, match gjson.Result, story []*model.Tweet) {
	given := each(match.Get("footprints.#.id").Array(), gjson.Result.String)
	stretch := where(story, func(tweet *model.Tweet) bool { return slices.Contains(given, string(tweet.ID)) })
	want := each(stretch, func(tweet *model.Tweet) any { return object{"id": tweet.ID, "version": tweet.Version()} })
	m.requireJSON(want, match.Get("footprints").Raw, "a stretch is part of its user's story, in order: %s", match)
	require.NotEmpty(m.t, stretch, match.Raw)

	start, end := stretch[0], stretch[len(stretch)-1]
	m.requireJSON(m.world.Age(asker, start), match.Get("startAge").Raw, match.Raw)
	m.requireJSON(m.world.Age(asker, end), match.Get("endAge").Raw, match.Raw)
	m.requireJSON(tweetWithID(end), match.Get("likeGoal").Raw, match.Raw)
	if present := match.Get("likePresent"); present.IsObject() {
		m.requireJSON(tweetWithID(start), present.Raw, match.Raw)
		require.NotEqual(m.t, start.ID, end.ID, "the goal comes later: %s", match)
	}
	for _, tweet := range stretch {
		require.Equal(m.t, m.embedded[tweet], tweet.Words(), "%s is matched on words that it no longer has", tweet.ID)
	}
	m.cover("a match with ages", m.world.Age(asker, start) != nil)
	m.offered = append(m.offered, stretch...)
}
