package model_test

import "github.com/pharos-server/pharos/test/model"

var threadActions = []action{{
	name: "cut a thread that is being read", weight: 5, play: (*stage).playCut, refusals: notFoundOrForbidden,
	cases: []string{
		"a thread goes on after a removed tweet", "a thread goes on after a hidden tweet",
		"a thread goes on after losing an ancestor",
	},
}}

// playCut removes or hides the last tweet that a reader was given, or one above it, and has the reader go on.
func (s *stage) playCut() change {
	reader := s.observer(pick(s.dice, s.everyone()), s.anyNode())
	var thread []*model.Tweet
	for _, tweet := range sample(s.dice, s.world.Tweets, 8) {
		if other := s.world.Thread(reader.viewer, tweet.ID); len(other) > len(thread) {
			thread = other
		}
	}
	if len(thread) < 3 {
		return s.playReply()
	}
	mark := reader.readThread(pick(s.dice, []*model.Tweet{thread[0], thread[0], pick(s.dice, thread)}),
		2+s.IntN(len(thread)-2))
	victim := pick(s.dice, last(2+s.IntN(2), mark.last.Lineage()))
	actor, removing := s.anyActor(victim.Author), s.chance(35)
	var c change
	if removing {
		c = s.removeTweet(actor, victim)
	} else {
		c = s.setPermissions(actor, victim, viewableBy(users()))
	}

	wentOn := s.observer(reader.viewer, s.nodeAfter(c.node)).resume(mark) > 0
	lost := s.world.Visible(reader.viewer, victim.ID) == nil
	s.cover("a thread goes on after a removed tweet", wentOn && lost && removing)
	s.cover("a thread goes on after a hidden tweet", wentOn && lost && !removing)
	s.cover("a thread goes on after losing an ancestor", wentOn && lost && victim != mark.last)
	return c
}
