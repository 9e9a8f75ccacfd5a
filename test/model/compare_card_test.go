package model_test

import (
	"slices"
	"strings"

	"github.com/pharos-server/pharos/test/model"
)

const (
	cardFragment = `
	fragment Card on Card {
		id slug isOn user { id } featuredFootprint { id } pinnedFootprint { id }
		footprints(limit: 3) { nodes { id } hasNextPage }
	}`

	cardQuery = `query($slug: String!) { card(slug: $slug) { ...Card } }` + cardFragment
)

// card is the answer to cardFragment, or null for no card.
func (o observer) card(card *model.Card) any {
	if card == nil {
		return nil
	}
	featured, pinned := o.world.Featured(o.viewer, card), o.world.Tweet(card.Pinned)
	o.cover("a pinned footprint is featured", pinned != nil && pinned == featured)
	o.cover("a pinned footprint is not public", pinned != nil && pinned != featured)
	want := object{
		"id": card.Owner, "slug": card.Slug, "isOn": card.On, "user": withID(card.Owner),
		"featuredFootprint": tweetWithID(featured), "pinnedFootprint": nil,
		"footprints": pageOf(o.world.OnCard(o.viewer, card), shortPage, tweetWithID),
	}
	if o.viewer == card.Owner {
		want["pinnedFootprint"] = tweetWithID(pinned)
	}
	return want
}

func (o observer) aboutCard(slug string) question {
	if o.chance(30) {
		slug = strings.ToUpper(slug)
	}
	return question{query: cardQuery, vars: object{"slug": slug}, want: o.card(o.world.FindCard(slug))}
}

// compareCards asks for the slugs in use and for some that once were, and follows the footprints of one card to the end.
func (o observer) compareCards() {
	cards := where(each(o.cast, o.world.Card), func(card *model.Card) bool { return card != nil })
	inUse := each(cards, func(card *model.Card) string { return card.Slug })
	o.ask(each(slices.Concat(inUse, sample(o.dice, o.slugs, 4)), o.aboutCard)...)

	card := pick(o.dice, cards)
	o.cover("a card is off", card != nil && !card.On)
	if card != nil && card.On {
		o.cover("a card is found", true)
		latestFirst := o.chance(50)
		public := turned(o.world.OnCard(o.viewer, card), latestFirst)
		o.walkField("card", card.Slug, inLifeOrder("footprints", latestFirst), public)
	}
}
