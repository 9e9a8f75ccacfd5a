package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var permissionActions = []action{
	{
		name: "replace permissions", weight: 10, play: (*stage).playReplace, refusals: orBadInput,
		cases: []string{"a view list comes with its flag on", "an edit list comes with its flag on", "only me"},
	},
	{
		name: "flip a flag", weight: 10, play: (*stage).playFlip, refusals: notFoundOrForbidden,
		cases: []string{"VIEW flips in mid-thread", "EDIT flips in mid-thread"},
	},
	{
		name: "amend a list", weight: 6, play: (*stage).playAmend, refusals: notFoundOrForbidden,
		cases: []string{"a list keeps a group that its author left", "a list keeps a deleted group"},
	},
}

// anyGrant is permissions as a person might send them, mistakes included.
func (s *stage) anyGrant(actor model.UserID) model.Permissions {
	permissions := s.anyPermissions(actor)
	for _, right := range model.Rights {
		if right == model.Edit || permissions[right].Own {
			permissions[right].List = s.spoiled(s.widened(right, permissions[right].List))
		}
	}
	return permissions
}

// misspoken now and then sends a view list with its flag on.
func (s *stage) misspoken(permissions model.Permissions) model.Permissions {
	if s.chance(8) {
		permissions[model.View] = model.Setting{List: users(pick(s.dice, s.cast))}
	}
	return permissions
}

// widened now and then adds all the extras to a view list, so that even a short thread is linked.
func (s *stage) widened(right model.Right, list model.List) model.List {
	if right == model.View && s.chance(25) {
		list.Users = slices.Concat(list.Users, s.extras)
	}
	return list
}

func (s *stage) playReplace() change {
	tweet := s.anyTweet()
	actor := s.anyActor(tweet.Author)
	permissions := s.misspoken(s.anyGrant(actor))
	c := s.updatePermissions(actor, s.anyClaim(actor), tweet, permissions)
	view := permissions[model.View]
	listed := len(view.Users)+len(view.Groups) > 0
	edit := permissions[model.Edit]
	s.cover("a view list comes with its flag on", c.outcome == model.BadInput && !view.Own && listed)
	s.cover("an edit list comes with its flag on", c.ok() && !edit.Own && len(edit.Users) > 0)
	s.cover("only me", c.ok() && view.Own && !listed)
	return c
}

func (s *stage) playFlip() change {
	answered := where(s.world.Tweets, isAnswered)
	tweet := pick(s.dice, append(answered, s.anyTweet()))
	actor, right := s.anyActor(tweet.Author), pick(s.dice, []model.Right{model.View, model.View, model.Edit})
	permissions := tweet.Settings()
	if permissions[right] = (model.Setting{Own: !permissions[right].Own}); permissions[right].Own {
		permissions[right].List = s.widened(right, s.anyList(actor))
	}
	c := s.setPermissions(actor, tweet, permissions)
	s.cover(right.String()+" flips in mid-thread", c.ok() && tweet.Parent != nil && tweet.HasReplies())
	return c
}

// playAmend sends a list back with a small change, as a client that read it earlier would.
func (s *stage) playAmend() change {
	right := pick(s.dice, model.Rights[:])
	listed := where(s.world.Tweets, func(tweet *model.Tweet) bool { return isLive(tweet) && tweet.Permissions[right].Own })
	tweet := pick(s.dice, append(listed, s.anyTweet()))
	actor, permissions := s.anyActor(tweet.Author), tweet.Settings()
	permissions[right].List = permissions[right].Without(s.anyList(actor)).With(users(few(s.dice, s.cast, 1)...))
	c := s.setPermissions(actor, tweet, permissions)

	kept := permissions[right].Groups
	existing := s.world.Undeleted(kept)
	s.cover("a list keeps a group that its author left", c.ok() && len(s.world.Readable(actor, kept)) < len(existing))
	s.cover("a list keeps a deleted group", c.ok() && len(existing) < len(kept))
	return c
}

func isAnswered(tweet *model.Tweet) bool { return isLive(tweet) && tweet.HasReplies() }
