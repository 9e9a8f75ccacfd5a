package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var footprintActions = []action{
	{name: "begin a footprint", weight: 11, play: (*stage).playBegin, refusals: notFound, cases: []string{"an empty draft"}},
	{
		name: "publish", weight: 12, play: (*stage).playPublish, refusals: orBadInput,
		cases: []string{"publishing is repeated", "an edited draft is published", "a draft with images is published"},
	},
	{
		name: "change settings", weight: 7, play: (*stage).playSettings,
		refusals: []model.Outcome{model.NotFound, model.Forbidden, model.BadInput, model.Conflict},
		cases:    []string{"a cover is replaced or removed"},
	},
	{
		name: "treat a footprint as a tweet", weight: 9, play: (*stage).playOnFootprint, refusals: orBadInput,
		cases: []string{"a draft is refused a response"},
	},
	{name: "change a profile", weight: 3, play: (*stage).playProfile},
}

func (s *stage) playBegin() change {
	actor := s.anyActor()
	tweet := model.NewTweet{Text: maybe(s.dice, 88, s.anyText()), Permissions: maybe(s.dice, 70, s.anyGrant(actor))}
	tweet.Content = maybe(s.dice, 90, tweet.Content)
	settings := s.anySettings()
	if s.chance(25) {
		tweet.Images = s.anyImages(actor, nil)
	}
	if s.chance(25) {
		settings.Cover = s.anyCover(actor, tweet.Images)
	}
	c := s.createFootprint(actor, tweet, settings)
	s.cover("an empty draft", c.ok() && c.tweet.Words() == "" && !hasPictures(c.tweet))
	return c
}

func (s *stage) playPublish() change {
	tweet := s.anyThat(isDraft)
	if s.chance(10) {
		tweet = s.anyThat(isPublishedFootprint)
	}
	c := s.publish(s.anyActor(tweet.Author), tweet)
	s.cover("publishing is repeated", c.ok() && !c.published)
	s.cover("an edited draft is published", c.published && tweet.Version() > 1)
	s.cover("a draft with images is published", c.published && hasImages(tweet))
	return c
}

func (s *stage) playSettings() change {
	tweet := s.anyThat((*model.Tweet).IsFootprint)
	if s.chance(30) {
		tweet = s.anyThat(hasCover)
	}
	actor, before, settings, expected := s.anyActor(tweet.Author), tweet.Footprint, s.anySettings(), model.AnyVersion
	switch {
	case before == nil:
		// One mistake at a time, since the rules do not say which of two is reported.
	case s.chance(45):
		settings.Cover = s.anyCover(actor, tweet.Images)
	case s.chance(10) && actor == tweet.Author && s.world.Tweet(tweet.ID) != nil:
		outOfTime := pick(s.dice, []int64{model.FirstMoment - 1, model.LastMoment + 1})
		settings.OccurAt = &outOfTime
	default:
		expected = s.anyExpectation(tweet)
	}
	c := s.updateFootprint(actor, tweet, settings, expected)
	s.cover("a cover is replaced or removed", c.ok() && before.Cover != "" && before.Cover != tweet.Footprint.Cover)
	return c
}

// playOnFootprint aims at a footprint, often a draft, what other actions aim at any tweet.
func (s *stage) playOnFootprint() change {
	tweet := s.anyThat(pick(s.dice, []func(*model.Tweet) bool{isDraft, isPublishedFootprint, hasCover}))
	actor := s.anyActor(tweet.Author)
	switch roll := s.IntN(100); {
	case roll < 30:
		return s.editTweet(actor, tweet, s.anyPatch(), model.AnyVersion)
	case roll < 45:
		images := s.anyImages(actor, tweet.Pictures())
		return s.editTweet(actor, tweet, model.Patch{Images: &images}, model.AnyVersion)
	case roll < 70:
		return s.setPermissions(actor, tweet, s.anyGrant(actor))
	case roll < 77:
		return s.removeTweet(actor, tweet)
	default:
		c := s.respond(actor, tweet)
		s.cover("a draft is refused a response", tweet.Draft && c.outcome == model.BadInput)
		return c
	}
}

func (s *stage) respond(actor model.UserID, tweet *model.Tweet) change {
	switch s.IntN(4) {
	case 0:
		return s.createTweet(actor, model.NewTweet{Text: s.anyText(), Parent: tweet.ID})
	case 1:
		return s.react(actor, tweet, pick(s.dice, model.Reactions))
	case 2:
		return s.setMark(actor, tweet, s.anyMark(), true)
	default:
		return s.track(actor, []*model.Tweet{tweet})
	}
}

func (s *stage) playProfile() change {
	birthday, showAges, matchable := pick(s.dice, append(slices.Clone(birthdays), "")), s.chance(65), s.chance(65)
	return s.updateProfile(s.anyActor(), model.ProfilePatch{
		Birthday: maybe(s.dice, 70, &birthday), ShowAges: maybe(s.dice, 50, &showAges), Matchable: maybe(s.dice, 50, &matchable),
	})
}

func hasCover(tweet *model.Tweet) bool { return tweet.IsFootprint() && tweet.Footprint.Cover != "" }

func hasPictures(tweet *model.Tweet) bool { return len(tweet.Pictures()) > 0 }
