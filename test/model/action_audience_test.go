package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var audienceActions = []action{
	{name: "talk in private", weight: 12, play: (*stage).playPrivateTalk},
	{
		name: "make a thread public", weight: 6, play: (*stage).playMakePublic,
		cases: []string{
			"a reply keeps its audience", "a reply below a kept one keeps its own", "a publisher's reply is kept for its editor",
			"a publisher's reply becomes public with its parent",
		},
	},
	{
		name: "change a kept reply", weight: 6, play: (*stage).playKept, refusals: orBadInput,
		cases: []string{
			"a kept reply is published", "a kept reply changes only its editors", "an author outside a kept audience lets it inherit",
		},
	},
	{name: "let others edit a thread", weight: 3, play: (*stage).playAddEditors},
}

func isRestricted(tweet *model.Tweet) bool { return isLive(tweet) && tweet.Source(model.View) != nil }

// opensUp reports whether the tweet would be public if it inherited.
func opensUp(tweet *model.Tweet) bool {
	return isRestricted(tweet) && (tweet.Parent == nil || tweet.Parent.Public())
}

// playPrivateTalk builds what making a thread public must deal with: replies that inherit, and edits by others.
func (s *stage) playPrivateTalk() change {
	talks := where(s.world.Tweets, func(t *model.Tweet) bool { return opensUp(t) && len(s.holdersOf(model.View, t)) > 1 })
	top := pick(s.dice, last(3, talks))
	if top == nil || s.chance(10) {
		list := users(sample(s.dice, s.cast, 4)...)
		both := model.Permissions{model.View: {Own: true, List: list, Show: s.chance(50)}, model.Edit: {Own: true, List: list}}
		return s.createTweet(s.anyActor(), model.NewTweet{Text: s.anyText(), Permissions: both})
	}
	tweet := pick(s.dice, append(top.Heirs(model.View), top))
	if tweet != top && s.chance(15) {
		return s.editTweet(s.anyActor(s.holdersOf(model.Edit, tweet)...), tweet, s.anyPatch(), model.AnyVersion)
	}
	switch {
	case tweet != top && s.chance(15):
		permissions := top.Settings()
		permissions[model.View].List = permissions[model.View].Without(users(tweet.Author))
		return s.setPermissions(s.anyActor(top.Author), top, permissions)
	default:
		actor := s.anyActor(append(s.holdersOf(model.View, tweet), top.Author, top.Author, top.Author)...)
		return s.createTweet(actor, model.NewTweet{Text: s.anyText(), Parent: tweet.ID, Images: s.perhapsAnImage(actor)})
	}
}

func (s *stage) perhapsAnImage(actor model.UserID) []model.ImageID {
	if actor == model.Nobody || s.chance(85) {
		return nil
	}
	return []model.ImageID{s.upload(actor)}
}

func (s *stage) playMakePublic() change {
	top := s.anyThat(func(tweet *model.Tweet) bool { return opensUp(tweet) && len(tweet.Heirs(model.View)) > 1 })
	heirs, permissions := where(top.Heirs(model.View), isRestricted), top.Settings()
	own := pick(s.dice, where(heirs, func(reply *model.Tweet) bool { return reply.Author == top.Author }))
	if own != nil && s.chance(50) {
		s.setPermissions(s.anyActor(own.Author), own, editableBy(users(s.cast...)))
		s.editTweet(s.anyActor(s.holdersOf(model.Edit, own)...), own, s.anyPatch(), model.AnyVersion)
	}
	permissions[model.View] = model.Setting{}
	c := s.setPermissions(s.anyActor(top.Author), top, permissions)
	for _, reply := range heirs {
		s.cover("a reply keeps its audience", reply.Kept())
		s.cover("a reply below a kept one keeps its own", reply.Kept() && slices.Contains(heirs, reply.Parent) && reply.Parent.Kept())
		s.cover("a publisher's reply is kept for its editor", reply.Kept() && reply.Author == top.Author)
		s.cover("a publisher's reply becomes public with its parent", reply.Public() && reply.Author == top.Author)
	}
	return c
}

func (s *stage) playKept() change {
	reply := s.anyThat((*model.Tweet).Kept)
	if s.chance(25) {
		reply = s.anyThat(func(tweet *model.Tweet) bool { return tweet.Kept() && !s.world.InAudience(tweet.Author, tweet) })
	}
	actor, kept, outside := s.anyActor(reply.Author), reply.Kept(), !s.world.InAudience(reply.Author, reply)
	permissions := s.anyPermissions(actor)
	permissions[model.View] = pick(s.dice, []model.Setting{
		{}, {}, {}, {Own: true, Keep: true}, {Own: true, Keep: true, Show: true},
		{Own: true, List: reply.Permissions[model.View].List}, {Own: s.chance(50), Keep: true, List: s.anyList(actor)},
	})
	c := s.setPermissions(actor, reply, permissions)
	s.cover("a kept reply is published", kept && reply.Public())
	s.cover("a kept reply changes only its editors", c.ok() && reply.Kept())
	s.cover("an author outside a kept audience lets it inherit", c.ok() && outside)
	return c
}

func (s *stage) playAddEditors() change {
	top := s.anyThat(func(tweet *model.Tweet) bool { return isLive(tweet) && len(tweet.Heirs(model.Edit)) > 0 })
	actor, permissions := s.anyActor(top.Author), top.Settings()
	permissions[model.Edit] = model.Setting{Own: true, List: permissions[model.Edit].With(s.anyList(actor))}
	return s.setPermissions(actor, top, permissions)
}
