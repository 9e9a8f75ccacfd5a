package model_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

var shunActions = []action{
	{name: "block or mute", weight: 30, play: (*stage).playShun},
	{name: "block in a conversation", weight: 4, play: (*stage).playBlockInConversation},
	{name: "block in a group", weight: 7, play: (*stage).playBlockInGroup},
}

var shunCases = []string{
	"a block ends a follow", "a block ends", "a mute ends", "BLOCKED",
	"a starter's block hides a reply", "a block stops a reply", "a block stops an edit",
	"a block keeps someone out of a group", "a blocked person's group is hidden",
	"a blocker's group is hidden from a nested member",
	"a filter brings back a muted person", "a subscriber is not sent a muted person's tweet",
}

// playBlockInConversation parts a starter and a replier, either way, and has the replier try to go on.
func (s *stage) playBlockInConversation() change {
	reply := s.anyThat(func(tweet *model.Tweet) bool { return s.world.Can(tweet.Author, model.Edit, tweet) && s.isGuest(tweet) })
	if !s.isGuest(reply) {
		return s.playReply()
	}
	couldEdit, couldReply := s.world.Can(reply.Author, model.Edit, reply), s.world.CanReply(reply.Author, reply)
	pair := sample(s.dice, []model.UserID{reply.Starter(), reply.Author}, 2)
	c := s.setShun(pair[0], model.Block, pair[1], true)
	c.tweet = reply
	edit := s.editTweet(reply.Author, reply, s.anyPatch(), model.AnyVersion)
	answer := s.createTweet(reply.Author, model.NewTweet{Text: s.anyText(), Parent: reply.ID})
	s.cover("a block stops an edit", couldEdit && edit.outcome == model.Forbidden)
	s.cover("a block stops a reply", couldReply && answer.outcome == model.Forbidden)
	return c
}

// playBlockInGroup parts an owner and a member, often a nested one, and has the owner try to list them.
func (s *stage) playBlockInGroup() change {
	nested := func(group *model.Group) []model.UserID {
		return where(s.world.Members(group.ID), func(user model.UserID) bool {
			return user != group.Creator && !slices.Contains(group.Holds.Users, user)
		})
	}
	group := pick(s.dice, where(s.world.Groups, func(g *model.Group) bool {
		return s.world.HasAccount(g.Creator) && len(nested(g)) > 0
	}))
	if group == nil {
		inner := s.anyGroup()
		return s.createGroup(s.anyActor(s.world.Members(inner.ID)...), model.NewGroup{Name: "Outer", Holds: groups(inner.ID)})
	}
	member := pick(s.dice, nested(group))
	pair := sample(s.dice, []model.UserID{group.Creator, member}, 2)
	c := s.setShun(pair[0], model.Block, pair[1], true)
	c.group = group.ID
	s.observer(member, s.nodeAfter(c.node)).compareGroups(nil)
	listing := s.addMembers(group.Creator, group.ID, users(member))
	s.cover("a block keeps someone out of a group", listing.outcome == model.Forbidden)
	s.handOverGroup(group.Creator, group.ID, member)
	return c
}

func (s *stage) playShun() change {
	actor, way := s.anyActor(), pick(s.dice, []model.Way{model.Block, model.Mute})
	other, on := pick(s.dice, append(slices.Clone(s.cast), s.anyStranger())), true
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
	for _, user := range s.cast {
		for field, way := range map[string]model.Way{"blockedUsers": model.Block, "mutedUsers": model.Mute} {
			query := `query($limit: Int!, $after: String) {
				` + field + `(limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } }`
			o, shunned := s.observer(user, 0), s.world.Shunned(user, way)
			pagedList[model.UserID]{query: query, vars: object{}, path: field, items: shunned, render: withID[model.UserID]}.
				walk(o, o.paceFor(len(shunned)))
		}
	}
}

// withdrawAPopularFootprint scripts what chance seldom brings: a folded line that loses people, a muted conversation,
// and a footprint that is hidden from one follower while the letters about it wait.
func (s *stage) withdrawAPopularFootprint() {
	do := func(c change) change { return s.notify(s.must(c)) }
	do(s.setFollowing(bob, ada, true))
	do(s.setFollowing(cyd, ada, true))
	do(s.setFollowing(ada, dee, true))
	footprint := do(s.createFootprint(ada, model.NewTweet{Text: s.anyText()}, model.Settings{})).tweet
	do(s.publish(ada, footprint))
	for _, fan := range []model.UserID{bob, cyd, dee, eve, fay} {
		do(s.setMark(fan, footprint, model.Liked, true))
	}
	do(s.createBowl(fay, model.NewTweet{Text: model.Text{Content: s.anyText().Content}, Parent: footprint.ID}))
	s.compareNotifications()

	do(s.setConversationMuted(ada, footprint, true))
	do(s.react(bob, footprint, model.Reactions[0]))
	do(s.setPermissions(ada, footprint, viewableBy(users(cyd))))
	do(s.setShun(ada, model.Mute, fay, true))
	do(s.setShun(dee, model.Block, ada, true))
	s.compareNotifications()
	s.compareDownloads()
	s.compareEmail(s.news.Told, s.news.Optional)
}

// deleteAnOwner leaves a group without its owner, and a placeholder above someone else's reply.
func (s *stage) deleteAnOwner() {
	do := func(c change) change { return s.notify(s.must(c)) }
	owner := s.cast[0]
	club := do(s.createGroup(owner, model.NewGroup{Name: "Club", Holds: users(s.extras[0])})).group
	post := func(author model.UserID, tweet model.NewTweet) *model.Tweet {
		made := do(s.createTweet(author, tweet)).tweet
		s.compareDeliveries(made)
		return made
	}
	root := post(owner, model.NewTweet{Text: s.anyText(), Permissions: viewableBy(groups(club).With(users(s.cast...)))})
	post(s.extras[0], model.NewTweet{Text: s.anyText(), Parent: root.ID})
	do(s.deleteAccount(owner))
	s.observer(s.extras[0], s.anyNode()).compareGroups([]model.GroupID{club})
}

// Blocks have a run of their own, because among so few people they hide much of what the main run must come across.
func TestRandomChangesAmongBlocksAndMutes(t *testing.T) {
	t.Parallel()
	s := newStageOn(t, newSiteWithAddresses(t), 334)
	s.importCommunity(60, func() int64 { return newYear - s.Int64N(100*hour) })
	s.load()
	s.news = model.NewNews(s.world)
	s.withdrawAPopularFootprint()
	for node := range s.nodes {
		s.subscribe(node)
	}
	kinds := slices.Concat(actions, socialActions[:1], socialActions[:1], bowlActions[:1], audienceActions, shunActions,
		conversationActions[:2], conversationActions[:1])
	for round := range sized(4, 2) {
		told, optional := len(s.news.Told), len(s.news.Optional)
		s.play(150, kinds)
		if round == 1 {
			s.deleteAnOwner()
		}
		s.upkeep(rank)
		s.compareEverything(thorough)
		s.compareSocial(s.everyone())
		s.compareKeptURLs()
		s.compareShuns()
		s.compareSearchAndTrends()
		s.compareNotifications()
		s.compareDownloads()
		s.compareEmail(s.news.Told[told:], s.news.Optional[optional:])
		if round == 1 {
			s.move()
			s.compareEverything(thorough)
			s.compareNotifications()
		}
	}
	s.requireNoDeliveries()
	for _, name := range slices.Concat(shunCases, stateCases, searchCases, notificationCases, downloadCases, emailCases) {
		t.Logf("%6d  %s", s.covered[name], name)
		if sized(1, 0) == 1 {
			assert.Positive(t, s.covered[name], "the run never came across this: %s", name)
		}
	}
}
