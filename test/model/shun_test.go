package model_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

var shunAction = action{
	name: "block or mute", weight: 30, play: (*stage).playShun,
	refusals: []model.Outcome{model.NotFound, model.BadInput},
	cases:    []string{"a block ends a follow", "a block ends", "a mute ends"},
}

func (s *stage) playShun() change {
	actor, way := s.anyActor(), pick(s.dice, []model.Way{model.Block, model.Mute})
	other, on := pick(s.dice, append(slices.Clone(cast), unknownUser)), true
	if shunned := s.world.Shunned(actor, way); len(shunned) > 0 && s.chance(70) {
		other, on = pick(s.dice, shunned), false
		s.cover("a block ends", way == model.Block)
		s.cover("a mute ends", way == model.Mute)
	}
	return s.setShun(actor, way, other, on)
}

func (s *stage) setShun(actor model.UserID, way model.Way, other model.UserID, on bool) change {
	s.cover("a block ends a follow", on && way == model.Block && s.world.Follows(other, actor))
	name := toggle(string(way), on)
	mutation := `mutation ` + name + `($id: ID!) { ` + name + `(id: $id) { ...User } }` + userFragment
	c := s.mutate(actor, mutation, object{"id": other}, func(gjson.Result) model.Outcome {
		return s.world.SetShun(actor, way, other, on)
	})
	c.users, c.feed = []model.UserID{actor, other}, model.Following
	return s.returns(c, func() any { return s.observer(actor, c.node).user(other) })
}

func (s *stage) compareShuns() {
	for _, user := range cast {
		for field, way := range map[string]model.Way{"blockedUsers": model.Block, "mutedUsers": model.Mute} {
			query := `query($limit: Int!, $after: String) {
				` + field + `(limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } }`
			o, shunned := s.observer(user, 0), s.world.Shunned(user, way)
			pagedList[model.UserID]{query: query, vars: object{}, path: field, items: shunned, render: withID[model.UserID]}.
				walk(o, o.paceFor(len(shunned)))
		}
	}
}

// withdrawAPopularFootprint scripts what chance seldom brings: a folded line that loses people, and a footprint that
// is hidden from one follower while the letters about it wait.
func (s *stage) withdrawAPopularFootprint(news *model.News) {
	do := func(c change) change { return s.notify(news, s.must(c)) }
	do(s.setFollowing(bob, ada, true))
	do(s.setFollowing(cyd, ada, true))
	do(s.setFollowing(ada, dee, true))
	footprint := do(s.createFootprint(ada, model.NewTweet{Text: s.anyText()}, model.Settings{})).tweet
	do(s.publish(ada, footprint))
	for _, fan := range []model.UserID{bob, cyd, dee, eve, fay} {
		do(s.setMark(fan, footprint, model.Liked, true))
	}
	do(s.createBowl(fay, model.NewTweet{Text: model.Text{Content: s.anyText().Content}, Parent: footprint.ID}))
	s.compareNotifications(news)

	do(s.setPermissions(ada, footprint, viewableBy(users(cyd))))
	do(s.setShun(ada, model.Mute, fay, true))
	do(s.setShun(dee, model.Block, ada, true))
	s.compareNotifications(news)
	s.compareDownloads()
	s.compareEmail(news.Told, news.Optional)
}

// Blocks have a run of their own, because among so few people they hide much of what the main run must come across.
func TestRandomChangesAmongBlocksAndMutes(t *testing.T) {
	t.Parallel()
	s := newStageOn(t, newSiteWithAddresses(t), 334)
	s.importCommunity(60, func() int64 { return newYear - s.Int64N(100*hour) })
	s.load()
	news := model.NewNews(s.world)
	s.withdrawAPopularFootprint(news)
	for node := range s.nodes {
		s.subscribe(node)
	}
	kinds := notifying(news, append(slices.Concat(actions, socialActions[:1], socialActions[:1]), shunAction))
	for range sized(4, 2) {
		told, optional := len(news.Told), len(news.Optional)
		s.play(150, kinds)
		s.upkeep(rank)
		s.compareEverything(thorough)
		s.compareSocial(everyone)
		s.compareKeptURLs()
		s.compareShuns()
		s.compareSearchAndTrends()
		s.compareNotifications(news)
		s.compareDownloads()
		s.compareEmail(news.Told[told:], news.Optional[optional:])
	}
	s.requireNoDeliveries()
	for _, name := range slices.Concat(shunAction.cases, searchCases, notificationCases, downloadCases, emailCases) {
		t.Logf("%6d  %s", s.covered[name], name)
		assert.Positive(t, s.covered[name], "the run never came across this: %s", name)
	}
}
