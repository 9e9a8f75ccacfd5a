package model_test

import (
	"testing"

	"github.com/pharos-server/pharos/test/model"
)

// A reader's lists stay unopened until they are needed, and nestings are cached by the 256.
func TestViewerOfManyGroups(t *testing.T) {
	t.Parallel()
	s := newStage(t, 5)
	groups := make([]model.GroupID, 300)
	for i := range groups {
		members := users(bob)
		if i%100 == 0 {
			members = users(bob, cyd)
		}
		if i >= 256 { // each holds one of an earlier block, and Dee is only in the first few
			members = model.List{Users: []model.UserID{dee}[:min(1, max(0, 259-i))], Groups: groups[i-256 : i-255]}
		}
		groups[i] = s.importGroup(ada, "One of many", members)
	}
	toGroup := func(group model.GroupID, time int64) *model.Tweet {
		return s.importTweet(ada, model.NewTweet{Time: time, Permissions: viewableBy(model.List{Groups: []model.GroupID{group}})})
	}
	for range 400 {
		toGroup(pick(s.dice, groups), newYear-s.Int64N(year))
	}
	// An old thread that is linked has new replies, which only its link at the top of a quiet list leads to.
	thread := toGroup(groups[7], newYear-2*year)
	s.importThread(thread, maxCopies+1)
	for range 80 { // enough that the lists are needed to get past them
		s.importTweet(ada, model.NewTweet{Time: newYear + hour, Permissions: viewableBy(users(eve))})
	}
	s.load()
	viewers := []model.UserID{bob, cyd, dee}
	s.compareFor(viewers, sampled)

	s.must(s.setPermissions(ada, thread, viewableBy(model.List{Groups: groups[8:9]})))
	s.post(ada, thread, inherited)
	s.post(ada, nil, viewableBy(model.List{Groups: groups[299:]}))
	s.compareRoundSweep(viewers...)
}
