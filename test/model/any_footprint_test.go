package model_test

import (
	"time"

	"github.com/pharos-server/pharos/test/model"
)

var (
	birthdays = []string{"1965-12-31", "1990-05-17", "2000-02-29"}
	// days are few, so that footprints tie. Most are birthdays, and one is still to come.
	days  = []string{"1965-12-31", "1970-01-01", "1990-05-17", "2001-03-01", "2004-02-29", "2020-05-17", "2400-01-01"}
	kinds = []string{"LIFE", "CAREER", "OTHER"}
)

// anyMoment is mostly the first second of a day, or the one before it.
func (d dice) anyMoment() int64 {
	if d.chance(5) {
		return pick(d, []int64{model.FirstMoment, model.LastMoment})
	}
	day, _ := time.Parse(time.DateOnly, pick(d, days))
	return day.Unix() - maybe[int64](d, 30, 1)
}

func (d dice) anySettings() model.Settings {
	moment, kind, milestone := d.anyMoment(), pick(d, kinds), d.chance(50)
	return model.Settings{OccurAt: maybe(d, 85, &moment), Kind: maybe(d, 50, &kind), Milestone: maybe(d, 50, &milestone)}
}

// anyCover is one of the images, a new upload, or none. Now and then it is used up or someone else's.
func (s *stage) anyCover(actor model.UserID, images []model.ImageID) *model.ImageID {
	var cover model.ImageID
	switch {
	case actor == model.Nobody || s.chance(20):
	case len(images) > 0 && s.chance(50):
		cover = pick(s.dice, images)
	case s.chance(15):
		cover = pick(s.dice, s.uploads).id
	default:
		cover = s.upload(actor)
	}
	return &cover
}

// anyThat is usually a tweet of this sort, and otherwise any.
func (s *stage) anyThat(is func(*model.Tweet) bool) *model.Tweet {
	if fitting := where(s.world.Tweets, is); len(fitting) > 0 && s.chance(88) {
		return pick(s.dice, fitting)
	}
	return s.anyTweet()
}

// anyAdvised favours the footprints that have most bowls.
func (s *stage) anyAdvised() *model.Tweet {
	if bowl := s.anyThat(isBowl); bowl.Bowl {
		return bowl.Parent
	}
	return s.anyThat(isPublishedFootprint)
}

func isDraft(tweet *model.Tweet) bool { return tweet.Draft }

func isBowl(tweet *model.Tweet) bool { return tweet.Bowl }

func isPublishedFootprint(tweet *model.Tweet) bool { return tweet.IsFootprint() && !tweet.Draft }
