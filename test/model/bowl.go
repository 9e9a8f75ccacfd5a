package model

import (
	"cmp"
	"slices"
)

// Pushed is the mark of someone who backs a bowl.
const Pushed Mark = "PUSHED"

// BowlOrder is a value of the API's enum of that name.
type BowlOrder string

// The orders of bowls.
const (
	ByPushes BowlOrder = "PUSHES"
	ByTime   BowlOrder = "NEWEST"
)

// BowlRole is a value of the API's enum of that name.
type BowlRole string

// A person's parts in a bowl.
const (
	Received BowlRole = "RECEIVED"
	Given    BowlRole = "GIVEN"
)

// CreateBowl replies with advice to someone else's footprint.
func (w *World) CreateBowl(caller UserID, input NewTweet) Outcome {
	if outcome := cmp.Or(signedIn(caller), input.Permissions.wellFormedForNew(), w.mayReply(caller, input.Parent)); outcome != OK {
		return outcome
	}
	footprint := w.Tweet(input.Parent)
	outcome := cmp.Or(unless(footprint.IsFootprint(), BadInput), unless(footprint.Author != caller, Forbidden))
	if outcome != OK {
		return outcome
	}
	if outcome = w.CreateTweet(caller, input); outcome == OK {
		w.Tweet(input.ID).Bowl = true
	}
	return outcome
}

// SetPushed backs someone else's bowl, or stops.
func (w *World) SetPushed(caller UserID, id TweetID, on bool) Outcome {
	if outcome := w.mayViewBowl(caller, id); outcome != OK {
		return outcome
	}
	if on && w.Tweet(id).Author == caller {
		return Forbidden
	}
	return w.SetMark(caller, id, Pushed, on)
}

// SetAccepted lets the footprint's author accept a bowl, or stop.
func (w *World) SetAccepted(caller UserID, id TweetID, on bool) Outcome {
	if outcome := w.mayViewBowl(caller, id); outcome != OK {
		return outcome
	}
	bowl := w.Tweet(id)
	if bowl.Parent.Author != caller {
		return Forbidden
	}
	if bowl.accepted = 0; on {
		bowl.accepted = bowl.Version()
	}
	return OK
}

func (w *World) mayViewBowl(caller UserID, id TweetID) Outcome {
	if outcome := w.mayRespond(caller, id); outcome != OK {
		return outcome
	}
	return unless(w.Tweet(id).Bowl, BadInput)
}

// BowlsFor are the bowls for a footprint that the viewer may see.
func (w *World) BowlsFor(viewer UserID, footprint *Tweet, order BowlOrder) []*Tweet {
	return w.bowls(viewer, order, func(bowl *Tweet) bool { return bowl.Parent == footprint })
}

// BowlsOf are a user's bowls that the viewer may see. To list one as received would give away a hidden footprint.
func (w *World) BowlsOf(viewer, user UserID, role BowlRole, order BowlOrder) []*Tweet {
	return w.bowls(viewer, order, func(bowl *Tweet) bool {
		if role == Given {
			return bowl.Author == user
		}
		return bowl.Parent.Author == user && w.Can(viewer, View, bowl.Parent)
	})
}

func (w *World) bowls(viewer UserID, order BowlOrder, keep func(*Tweet) bool) []*Tweet {
	bowls := w.seenAmong(viewer, where(w.Tweets, func(tweet *Tweet) bool { return tweet.Bowl && keep(tweet) }))
	if order == ByPushes {
		slices.SortStableFunc(bowls, func(a, b *Tweet) int { return b.Count(Pushed) - a.Count(Pushed) })
	}
	return bowls
}
