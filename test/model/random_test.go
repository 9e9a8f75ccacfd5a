package model_test

import (
	"flag"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

var steps = flag.Int("steps", fullRun, "how many changes TestRandomChanges makes")

var fullRun = sized(3000, 2000)

func TestRandomChanges(t *testing.T) {
	t.Parallel()
	// With this many extras on its view list, a thread is linked at its third reply.
	s := newStage(t, 334)
	// What the API posts is all of this minute. An imported past brings the older parts of each list into play.
	s.importCommunity(100, func() int64 { return newYear - s.Int64N(100*hour) })
	s.load()
	s.compareEverything(thorough)

	for _, next := range mishaps {
		s.record("%s", next.name)
		next.befall(s)
		s.compareEverything(sampled)
		s.play(*steps/len(mishaps), actions)
		s.compareEverything(thorough)
		s.cover("a thread is linked", s.sweep() > 0)
	}
	s.compareEverything(thorough)

	t.Logf("%d tweets of %d and %d groups of %d are left", len(s.world.Tweets), len(s.made),
		len(s.world.Undeleted(s.world.GroupIDs())), len(s.world.Groups))
	cases := slices.Concat(slices.Concat(each(actions, action.allCases)...), accessCases, filterCases())
	for _, name := range append(cases, "a thread is linked") {
		t.Logf("%6d  %s", s.covered[name], name)
		if *steps >= fullRun {
			assert.Positive(t, s.covered[name], "the run never came across this: %s", name)
		}
	}
}
