package model

import (
	"cmp"
	"regexp"
	"strings"
)

// Card is a user's page to share.
type Card struct {
	Owner UserID
	// Slug is in lower case.
	Slug string
	On   bool
	// Pinned may have been hidden or removed since.
	Pinned TweetID
}

// CardPatch is a change to a card. A nil field stays as it is. An empty slug asks for a random one, and an empty id unpins.
type CardPatch struct {
	Slug   *string
	On     *bool
	Pinned *TweetID
}

var wellFormedSlug = regexp.MustCompile(`^[a-z0-9-]{3,64}$`)

// Card is a user's, on or off, or nil if they have made none.
func (w *World) Card(user UserID) *Card { return w.cards[user] }

// FindCard gives the card that is on and has this slug, or nil.
func (w *World) FindCard(slug string) *Card {
	if card := w.cardWith(slug); card != nil && card.On {
		return card
	}
	return nil
}

func (w *World) cardWith(slug string) *Card {
	for _, card := range w.cards {
		if strings.EqualFold(card.Slug, slug) {
			return card
		}
	}
	return nil
}

// UpdateCard changes the caller's card, or makes it. The random slug is the server's to choose.
func (w *World) UpdateCard(caller UserID, patch CardPatch, randomSlug string) Outcome {
	card, outcome := or(w.Card(caller), Card{Owner: caller, On: true}), signedIn(caller)
	card.Slug, card.On = strings.ToLower(or(patch.Slug, card.Slug)), or(patch.On, card.On)
	if card.Slug == "" {
		card.Slug = randomSlug
	} else {
		holder := w.slugs[card.Slug]
		outcome = cmp.Or(outcome, unless(wellFormedSlug.MatchString(card.Slug), BadInput),
			unless(holder == Nobody || holder == caller, Conflict))
	}
	if card.Pinned = or(patch.Pinned, card.Pinned); or(patch.Pinned, "") != "" {
		outcome = cmp.Or(outcome, w.mayPin(caller, card.Pinned))
	}
	if outcome == OK {
		w.cards[caller], w.slugs[card.Slug] = &card, caller
	}
	return outcome
}

func (w *World) mayPin(caller UserID, id TweetID) Outcome {
	if outcome := w.mayManageFootprint(caller, id); outcome != OK {
		return outcome
	}
	return unless(!w.Tweet(id).Draft, BadInput)
}

// OnCard is the public footprints that the viewer may see, in life order.
func (w *World) OnCard(viewer UserID, card *Card) []*Tweet {
	return where(w.Storybook(Nobody, card.Owner), func(tweet *Tweet) bool { return w.Can(viewer, View, tweet) })
}

// Featured is the pinned footprint while that is on the card, or else the latest that is, or nil.
func (w *World) Featured(viewer UserID, card *Card) (featured *Tweet) {
	for _, featured = range w.OnCard(viewer, card) {
		if featured.ID == card.Pinned {
			break
		}
	}
	return featured
}
