package model_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// fullRun is enough steps to come across every case.
const fullRun = 3000

var steps = flag.Int("steps", sized(fullRun, 900), "how many changes TestRandomChanges makes")

func TestRandomChanges(t *testing.T) {
	t.Parallel()
	// With this many extras on its view list, a thread is linked at its third reply.
	s := newStage(t, 334)
	// What the API posts is all of this minute. An imported past brings the older parts of each list into play.
	s.importCommunity(100, func() int64 { return newYear - s.Int64N(100*hour) })
	s.load()
	s.compareEverything(thorough)
	for node := range s.nodes {
		s.subscribe(node)
	}

	for i, next := range mishaps {
		s.record("%s", next.name)
		next.befall(s)
		s.compareEverything(sampled)
		s.compareSocial(sample(s.dice, s.everyone(), 3))
		s.compareKeptURLs()
		for _, c := range []chore{writeBack, rank} {
			s.play(*steps/len(mishaps)/3, actions)
			s.upkeep(c)
		}
		s.play(*steps/len(mishaps)/3, actions)
		s.compareEverything(thorough)
		s.compareSocial(s.everyone())
		s.cover("a thread is linked", s.sweep() > 0)
		// Reindexing mends what has drifted, so it is rare and comes after the comparisons.
		if i%4 == 2 {
			s.upkeep(reindex)
		}
	}
	s.compareEverything(thorough)
	s.compareKeptURLs()
	s.requireNoDeliveries()

	t.Logf("%d tweets of %d and %d groups of %d are left", len(s.world.Tweets), len(s.made),
		len(s.world.Undeleted(s.world.GroupIDs())), len(s.world.Groups))
	cases := slices.Concat(slices.Concat(each(actions, action.allCases)...),
		accessCases, filterCases(), socialCases, imageCases, subscriberCases, storybookCases, stateCases, audienceCases, mentionCases)
	for _, name := range append(cases, "a thread is linked") {
		t.Logf("%6d  %s", s.covered[name], name)
		if *steps >= fullRun {
			assert.Positive(t, s.covered[name], "the run never came across this: %s", name)
		}
	}
}
