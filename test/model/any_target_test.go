package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

const (
	unknownUser  model.UserID  = 999_999
	unknownGroup model.GroupID = 999_999
)

// neverMade stand for an id that nothing has, and for one that is malformed.
var neverMade = []*model.Tweet{{ID: "0194f3a0-0000-7000-8000-000000000000"}, {ID: "parent123"}}

// anyActor is usually one of the right people, and otherwise anyone, perhaps signed out.
func (d dice) anyActor(right ...model.UserID) model.UserID {
	right = where(right, func(user model.UserID) bool { return slices.Contains(d.cast, user) })
	switch {
	case d.chance(8):
		return model.Nobody
	case len(right) > 0 && d.chance(72):
		return pick(d, right)
	default:
		return pick(d, d.cast)
	}
}

// anyClaim is an optional argument that should name the caller: mostly left out, and sometimes wrong.
func (d dice) anyClaim(actor model.UserID) model.UserID {
	return maybe(d, 15, pick(d, []model.UserID{actor, pick(d, d.cast)}))
}

// anyTweet favours recent tweets, so that threads grow deep and changes pile up. A few are detached, placeholders or
// gone, or never were.
func (s *stage) anyTweet() *model.Tweet {
	live := where(s.world.Tweets, isLive)
	switch {
	case len(live) == 0 || s.chance(2):
		return pick(s.dice, neverMade)
	case s.chance(3):
		return pick(s.dice, s.made)
	case s.chance(40):
		return pick(s.dice, last(8, live))
	case s.chance(25):
		return pick(s.dice, s.world.Tweets)
	default:
		return pick(s.dice, live)
	}
}

func isLive(tweet *model.Tweet) bool { return !tweet.Detached && !tweet.Placeholder }

// holdersOf lists those of the cast who have a right on a tweet.
func (s *stage) holdersOf(right model.Right, tweet *model.Tweet) []model.UserID {
	return where(s.cast, func(user model.UserID) bool { return s.world.Can(user, right, s.world.Tweet(tweet.ID)) })
}

// anyGroup is usually one that exists. A few are deleted, or never were.
func (s *stage) anyGroup() *model.Group {
	existing := s.world.Undeleted(s.world.GroupIDs())
	switch {
	case len(existing) == 0 || s.chance(2):
		return &model.Group{ID: unknownGroup}
	case s.chance(4):
		return pick(s.dice, s.world.Groups)
	default:
		return s.world.Group(pick(s.dice, existing))
	}
}

// anyList is one that the actor may use.
func (s *stage) anyList(actor model.UserID) model.List {
	return model.List{Users: few(s.dice, s.cast, 2), Groups: few(s.dice, s.world.Readable(actor, s.world.GroupIDs()), 2)}
}

// spoiled now and then adds a repeat, or something that may be unknown, deleted or unreadable.
func (s *stage) spoiled(list model.List) model.List {
	if s.chance(8) {
		list.Groups = append(slices.Clone(list.Groups), s.anyGroup().ID)
	}
	if s.chance(5) {
		list.Users = append(slices.Clone(list.Users), pick(s.dice, []model.UserID{s.anyStranger(), pick(s.dice, s.cast)}))
	}
	return list
}

// anyStranger has no account: they deleted it, or never had one.
func (s *stage) anyStranger() model.UserID {
	return pick(s.dice, append(slices.Clone(s.world.Deleted), unknownUser))
}

// anyPermissions are ones that the actor may set. Some edit lists come with inheritance on, to be dropped.
func (s *stage) anyPermissions(actor model.UserID) (permissions model.Permissions) {
	for right := range permissions {
		own := s.chance(35)
		if own || model.Right(right) == model.Edit && s.chance(15) {
			permissions[right] = model.Setting{Own: own, List: s.anyList(actor)}
		}
	}
	permissions[model.View].Show = permissions[model.View].Own && s.chance(40)
	return permissions
}
