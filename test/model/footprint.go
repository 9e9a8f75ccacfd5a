package model

import (
	"cmp"
	"slices"
	"strings"
)

// The first and last moments at which a footprint can have happened: those of the years 1 and 9999.
const (
	FirstMoment int64 = -62135596800
	LastMoment  int64 = 253402300799
)

// Footprint is what a footprint has beyond any tweet.
type Footprint struct {
	OccurAt int64
	// Kind is a value of the API's FootprintKind.
	Kind      string
	Milestone bool
	// Cover is empty for none.
	Cover ImageID
}

// Settings are a change to a footprint. A nil field stays as it is.
type Settings struct {
	OccurAt   *int64
	Kind      *string
	Milestone *bool
	Cover     *ImageID
}

func (f Footprint) with(s Settings) Footprint {
	return Footprint{
		OccurAt: or(s.OccurAt, f.OccurAt), Kind: or(s.Kind, f.Kind),
		Milestone: or(s.Milestone, f.Milestone), Cover: or(s.Cover, f.Cover),
	}
}

// IsFootprint reports whether the tweet is one, published or not.
func (t *Tweet) IsFootprint() bool { return t.Footprint != nil }

// CreateFootprint begins a draft, which may be empty.
func (w *World) CreateFootprint(caller UserID, input NewTweet, settings Settings) Outcome {
	footprint := Footprint{OccurAt: input.Time, Kind: "CAREER"}.with(settings)
	outcome := cmp.Or(signedIn(caller), footprint.inTime(), input.Permissions.wellFormedForNew(),
		w.mayGrant(caller, input.Permissions, Permissions{}),
		w.mayAttach(caller, input.Images, nil), w.mayCover(caller, footprint.Cover, nil))
	if outcome == OK {
		tweet := w.StoreTweet(caller, input)
		tweet.Footprint, tweet.Draft = &footprint, true
		w.acceptNamed(caller, tweet.Permissions, Permissions{})
		delete(w.unused, footprint.Cover)
	}
	return outcome
}

// UpdateFootprint lets the author change the settings. Any difference makes a version, with the same text.
func (w *World) UpdateFootprint(caller UserID, id TweetID, settings Settings, expectedVersion int) Outcome {
	tweet := w.Tweet(id)
	mayEdit := cmp.Or(w.mayManage(caller, id), unless(w.Can(caller, Edit, tweet), Forbidden), w.mayManageFootprint(caller, id))
	if mayEdit != OK {
		return mayEdit
	}
	changed, footprint := *tweet, tweet.Footprint.with(settings)
	changed.Footprint = &footprint
	outcome := cmp.Or(tweet.isAt(expectedVersion), footprint.inTime(),
		w.mayCover(caller, footprint.Cover, tweet.Pictures()), changed.mayHave(tweet.Latest().Text, tweet.Images))
	if outcome == OK && footprint != *tweet.Footprint {
		revision := *tweet.Latest()
		revision.Editor = caller
		tweet.Footprint, tweet.Revisions = &footprint, append(tweet.Revisions, revision)
		delete(w.unused, footprint.Cover)
	}
	return outcome
}

// Publish makes a draft the newest tweet, posted at the given time. A repeat changes nothing.
func (w *World) Publish(caller UserID, id TweetID, now int64) Outcome {
	if outcome := w.mayManageFootprint(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	outcome := tweet.tellsSomething(tweet.Latest().Text, tweet.Images)
	if outcome == OK && tweet.Draft {
		w.everStored++
		tweet.Draft, tweet.Time, tweet.order = false, now, w.everStored
	}
	return outcome
}

func (w *World) mayManageFootprint(caller UserID, id TweetID) Outcome {
	if outcome := w.mayManage(caller, id); outcome != OK {
		return outcome
	}
	return unless(w.Tweet(id).IsFootprint(), BadInput)
}

func (w *World) mayCover(caller UserID, cover ImageID, present []ImageID) Outcome {
	return unless(cover == "" || w.unused[cover] == caller || slices.Contains(present, cover), NotFound)
}

func (f Footprint) inTime() Outcome {
	return unless(FirstMoment <= f.OccurAt && f.OccurAt <= LastMoment, BadInput)
}

// mayHave refuses a change that would leave a published tweet empty.
func (t *Tweet) mayHave(text Text, images []ImageID) Outcome {
	switch {
	case t.Draft:
		return OK
	case t.IsFootprint():
		return t.tellsSomething(text, images)
	default:
		return hasSubstance(text, images)
	}
}

// tellsSomething asks less of a footprint than of a tweet: a title or a cover will do.
func (t *Tweet) tellsSomething(text Text, images []ImageID) Outcome {
	return unless(strings.TrimSpace(text.Title+text.Content) != "" || len(images) > 0 || t.Footprint.Cover != "", BadInput)
}
