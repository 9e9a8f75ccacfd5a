package model_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

var shunAction = action{
	name: "block or mute", weight: 30, play: (*stage).playShun,
	refusals: []model.Outcome{model.NotFound, model.BadInput},
	cases:    []string{"a block ends a follow", "a block ends", "a mute ends"},
}

func (s *stage) playShun() change {
	actor, way := s.anyActor(), pick(s.dice, []model.Way{model.Block, model.Mute})
	other, on := pick(s.dice, append(slices.Clone(cast), unknownUser)), true
	if shunned := s.world.Shunned(actor, way); len(shunned) > 0 && s.chance(70) {
		other, on = pick(s.dice, shunned), false
		s.cover("a block ends", way == model.Block)
		s.cover("a mute ends", way == model.Mute)
	}
	s.cover("a block ends a follow", on && way == model.Block && s.world.Follows(other, actor))
	name := toggle(string(way), on)
	mutation := `mutation ` + name + `($id: ID!) { ` + name + `(id: $id) { ...User } }` + userFragment
	c := s.mutate(actor, mutation, object{"id": other}, func(gjson.Result) model.Outcome {
		return s.world.SetShun(actor, way, other, on)
	})
	c.users, c.feed = []model.UserID{actor, other}, model.Following
	return s.returns(c, func() any { return s.observer(actor, c.node).user(other) })
}

func (s *stage) compareShuns() {
	for _, user := range cast {
		for field, way := range map[string]model.Way{"blockedUsers": model.Block, "mutedUsers": model.Mute} {
			query := `query($limit: Int!, $after: String) { ` + field + `(limit: $limit, after: $after) { nodes { id } ` + pageFields + ` } }`
			o, shunned := s.observer(user, 0), s.world.Shunned(user, way)
			pagedList[model.UserID]{query: query, vars: object{}, path: field, items: shunned, render: withID[model.UserID]}.
				walk(o, o.paceFor(len(shunned)))
		}
	}
}

// Blocks have a run of their own, because among so few people they hide much of what the main run must come across.
func TestRandomChangesAmongBlocksAndMutes(t *testing.T) {
	t.Parallel()
	s := newStage(t, 334)
	s.importCommunity(60, func() int64 { return newYear - s.Int64N(100*hour) })
	s.load()
	for node := range s.nodes {
		s.subscribe(node)
	}
	for range sized(4, 2) {
		s.play(150, append(slices.Concat(actions, socialActions[:1], socialActions[:1]), shunAction))
		s.upkeep(rank)
		s.compareEverything(thorough)
		s.compareSocial(everyone)
		s.compareKeptURLs()
		s.compareShuns()
	}
	s.requireNoDeliveries()
	for _, name := range shunAction.cases {
		assert.Positive(t, s.covered[name], "the run never came across this: %s", name)
	}
}
