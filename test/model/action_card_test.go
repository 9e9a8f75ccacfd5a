package model_test

import (
	"strings"

	"github.com/pharos-server/pharos/test/model"
)

var cardActions = []action{{
	name: "change a card", weight: 6, play: (*stage).playCard, refusals: []model.Outcome{model.BadInput, model.Conflict},
	cases: []string{"a slug is given up"},
}}

// wantedSlugs are few, so that people ask for the same one. The empty one asks for a random slug.
var wantedSlugs = []string{"", "", "ada", "ADA", "my-card-1", "My-Card-1", strings.Repeat("x", 64), "ab", "no spaces"}

func (s *stage) playCard() change {
	footprint := s.anyThat(isPublishedFootprint)
	if s.chance(8) {
		footprint = s.anyThat(isDraft)
	}
	actor, before := s.anyActor(footprint.Author), ""
	if card := s.world.Card(actor); card != nil {
		before = card.Slug
	}
	slug, on, pinned := pick(s.dice, wantedSlugs), s.chance(70), maybe(s.dice, 85, footprint.ID)
	patch := model.CardPatch{On: maybe(s.dice, 40, &on)}
	if s.chance(45) {
		patch.Slug = &slug
	} else {
		patch.Pinned = maybe(s.dice, 85, &pinned)
	}
	c := s.updateCard(actor, patch)
	if c.ok() && before != "" && before != s.world.Card(actor).Slug {
		s.cover("a slug is given up", true)
		o := s.observer(pick(s.dice, s.everyone()), s.nodeAfter(c.node))
		o.ask(o.aboutCard(before))
	}
	return c
}
