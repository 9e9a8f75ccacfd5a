package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var conversationActions = []action{
	{name: "remove what others have answered", weight: 2, play: (*stage).playRemoveAnswered},
	{
		name: "hide or unhide", weight: 6, play: (*stage).playHide, refusals: orBadInput,
		cases: []string{"a hidden reply is shown again"},
	},
	{
		name: "close or reopen", weight: 4, play: (*stage).playClose, refusals: notFoundOrForbidden,
		cases: []string{"a conversation is reopened"},
	},
	{
		name: "mute or unmute a conversation", weight: 5, play: (*stage).playMuteConversation, refusals: notFound,
		cases: []string{"a conversation is muted no more"},
	},
	{name: "try a tweet that is out of use", weight: 10, play: (*stage).playOutOfUse, cases: outOfUseCases()},
}

// isGuest reports whether one of the cast wrote the tweet in a conversation that another of them began.
func (s *stage) isGuest(tweet *model.Tweet) bool {
	return s.world.Tweet(tweet.ID) != nil && tweet.Author != tweet.Starter() &&
		slices.Contains(s.cast, tweet.Author) && slices.Contains(s.cast, tweet.Starter())
}

func (s *stage) playRemoveAnswered() change {
	reply := s.anyThat(s.isGuest)
	above := pick(s.dice, last(3, reply.Lineage()[:max(1, len(reply.Lineage())-1)]))
	return s.removeTweet(s.anyActor(above.Author), above)
}

func (s *stage) playHide() change {
	reply, on := s.anyThat(s.isGuest), s.chance(60)
	if !on {
		reply = s.anyThat(func(tweet *model.Tweet) bool { return tweet.Hidden })
	}
	was := reply.Hidden
	c := s.setHidden(s.anyActor(reply.Starter()), reply, on)
	s.cover("a hidden reply is shown again", was && !reply.Hidden)
	return c
}

func (s *stage) playClose() change {
	tweet, on := s.anyTweet(), s.chance(40)
	if !on {
		tweet = s.anyThat((*model.Tweet).IsClosed)
	}
	was := tweet.IsClosed()
	c := s.setClosed(s.anyActor(tweet.Starter()), tweet, on)
	s.cover("a conversation is reopened", was && !tweet.IsClosed())
	return c
}

func (s *stage) playMuteConversation() change {
	tweet, on := s.anyTweet(), s.chance(70)
	actor := s.anyActor(tweet.Author)
	if !on {
		tweet = s.anyThat(func(tweet *model.Tweet) bool { return tweet.IsMutedBy(actor) })
	}
	was := tweet.IsMutedBy(actor)
	c := s.setConversationMuted(actor, tweet, on)
	s.cover("a conversation is muted no more", was && !tweet.IsMutedBy(actor))
	if fan := pick(s.dice, s.cast); c.ok() && on {
		s.setMark(fan, tweet, model.Liked, true) // something to be kept back
	}
	return c
}

// state is one in which a tweet is seen, and refuses much.
type state struct {
	name string
	is   func(*model.World, *model.Tweet) bool
}

var outOfUse = []state{
	{"hidden", func(_ *model.World, t *model.Tweet) bool { return t.Hidden }},
	{"closed", func(_ *model.World, t *model.Tweet) bool { return t.IsClosed() }},
	{"detached", func(_ *model.World, t *model.Tweet) bool { return t.Detached }},
	{"a placeholder", func(_ *model.World, t *model.Tweet) bool { return t.Placeholder }},
	{"beyond its author", func(w *model.World, t *model.Tweet) bool { return isLive(t) && !w.InAudience(t.Author, t) }},
}

func outOfUseCases() []string {
	return append(each(outOfUse, func(st state) string { return "a reply is refused to what is " + st.name }),
		"an alt text is refused to an author")
}

// playOutOfUse has someone who sees such a tweet, mostly its author, try to add to it, and then something else.
func (s *stage) playOutOfUse() change {
	st := pick(s.dice, outOfUse)
	tweet := s.anyThat(func(tweet *model.Tweet) bool { return st.is(s.world, tweet) })
	actor := s.anyActor(append(few(s.dice, s.holdersOf(model.View, tweet), 1), tweet.Author)...)
	if s.world.Tweet(tweet.ID) != nil && !s.world.CanReply(actor, tweet) {
		reply := s.createTweet(actor, model.NewTweet{Text: s.anyText(), Parent: tweet.ID})
		s.cover("a reply is refused to what is "+st.name, st.is(s.world, tweet) && reply.outcome == model.Forbidden)
		if hasImages(tweet) {
			s.cover("an alt text is refused to an author", s.setAlt(actor, tweet).outcome == model.Forbidden && actor == tweet.Author)
		}
	}
	return pick(s.dice, []func() change{
		func() change { return s.editTweet(actor, tweet, s.anyPatch(), model.AnyVersion) },
		func() change { return s.restoreRevision(actor, tweet, 1, model.AnyVersion) },
		func() change { return s.setPermissions(actor, tweet, s.anyPermissions(actor)) },
		func() change { return s.respond(actor, tweet) },
		func() change { return s.setHidden(actor, tweet, s.chance(50)) },
		func() change { return s.setClosed(actor, tweet, s.chance(50)) },
		func() change { return s.setConversationMuted(actor, tweet, s.chance(50)) },
	})()
}

func (s *stage) setHidden(actor model.UserID, tweet *model.Tweet, on bool) change {
	return s.mutateByID(actor, tweet, toggle("hideReply", on), s.world.SetHidden(actor, tweet.ID, on))
}

func (s *stage) setClosed(actor model.UserID, tweet *model.Tweet, on bool) change {
	name := map[bool]string{true: "closeConversation", false: "reopenConversation"}[on]
	return s.mutateByID(actor, tweet, name, s.world.SetClosed(actor, tweet.ID, on))
}

func (s *stage) setConversationMuted(actor model.UserID, tweet *model.Tweet, on bool) change {
	return s.mutateByID(actor, tweet, toggle("muteConversation", on), s.world.SetConversationMuted(actor, tweet.ID, on))
}
