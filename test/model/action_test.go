package model_test

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

// action is one kind of random change. To add a kind, put it in one of the tables that make up actions.
type action struct {
	name string
	// weight is how often it is drawn, compared with the others.
	weight int
	play   func(*stage) change
	// refusals and cases are what a full run must come across, beside success and a caller who is signed out.
	refusals []model.Outcome
	cases    []string
}

var actions = slices.Concat(
	groupActions, tweetActions, permissionActions, socialActions, threadActions, imageActions,
	footprintActions, bowlActions, cardActions, audienceActions, conversationActions, accountActions,
)

func (a action) outcomeCase(outcome model.Outcome) string {
	return fmt.Sprintf("%s: %s", a.name, cmp.Or(outcome, "OK"))
}

func (a action) allCases() []string {
	outcomes := append([]model.Outcome{model.OK, model.Unauthenticated}, a.refusals...)
	return append(each(outcomes, a.outcomeCase), a.cases...)
}

// play makes random changes of these kinds, and checks each on the other node.
func (s *stage) play(steps int, kinds []action) {
	deck := slices.Concat(each(kinds, func(a action) []action { return slices.Repeat([]action{a}, a.weight) })...)
	for range steps {
		drawn := pick(s.dice, deck)
		made := len(s.made)
		c := s.checked(func() change { return s.notify(drawn.play(s)) })
		for _, added := range s.made[made:] {
			s.compareDeliveries(added)
		}
		if c.published {
			s.compareDeliveries(c.tweet)
		}
		s.cover(drawn.outcomeCase(c.outcome), true)
	}
}
