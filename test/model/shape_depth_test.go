package model_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/test/model"
)

// veryDeep is past 1,000, where MySQL stops a recursive query unless it is told otherwise.
const veryDeep = 1100

func TestVeryDeepReplyChain(t *testing.T) {
	t.Parallel()
	s := newStage(t, 1)
	root := s.importTweet(ada, model.NewTweet{Time: newYear})
	second := s.importReply(bob, root)
	end := second
	for range veryDeep {
		end = s.importReply(s.extras[0], end)
	}
	s.load()
	watchers := []model.UserID{model.Nobody, cyd, dee}
	compare := func() {
		for _, viewer := range watchers {
			s.observer(viewer, s.anyNode()).compareTweets([]*model.Tweet{end})
		}
		s.compareFor(watchers, sampled)
	}
	compare()

	s.must(s.setPermissions(ada, root, viewableBy(users(bob, cyd))))
	end = s.post(cyd, end, inherited)
	compare()

	s.must(s.setPermissions(bob, second, model.Permissions{
		model.View: {Own: true, List: users(dee)}, model.Edit: {Own: true, List: users(dee)},
	}))
	s.must(s.editTweet(dee, end, model.Patch{Content: new("edited from far above")}, model.AnyVersion))
	s.sweep()
	compare()
	for _, viewer := range watchers {
		s.observer(viewer, s.anyNode()).compareThread(end)
	}

	s.must(s.setPermissions(bob, second, inherited))
	compare()

	s.must(s.removeTweet(ada, root))
	compare()
}

func TestThreadCursorOutlivesRemovalsUpToItsLength(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	chain := []*model.Tweet{s.importTweet(ada, model.NewTweet{Time: newYear})}
	for range model.CursorLevels + 5 {
		chain = append(chain, s.importReply(ada, chain[len(chain)-1]))
	}
	// Each link gets a later reply, which is read on the way back up.
	for _, link := range chain {
		s.importTweet(bob, model.NewTweet{Parent: link.ID, Time: newYear + year})
	}
	s.load()
	reader := s.observer(cyd, s.anyNode())
	mark := reader.readThread(chain[0], len(chain))

	for _, levels := range []int{1, 2, model.CursorLevels - 1} {
		s.must(s.removeTweet(ada, chain[len(chain)-levels]))
		require.Equal(t, len(chain)-levels, reader.resume(mark))
	}
	s.must(s.removeTweet(ada, chain[len(chain)-model.CursorLevels]))
	require.Zero(t, reader.resume(mark))
}

func TestThreadCursorGoesOnFromTheRemovedTweetAndNotItsDetachedReply(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	reply := func(parent *model.Tweet, hours int64) *model.Tweet {
		return s.importTweet(bob, model.NewTweet{Parent: parent.ID, Time: newYear + hours*hour})
	}
	root := s.importTweet(ada, model.NewTweet{Time: newYear})
	removed := reply(root, 1)
	reply(root, 2)
	reply(removed, 3)
	s.load()
	reader := s.observer(cyd, s.anyNode())
	mark := reader.readThread(root, 3)

	s.must(s.removeTweet(bob, removed))
	require.Equal(t, 1, reader.resume(mark))
}

func TestVeryDeepGroupNesting(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	innermost := s.importGroup(ada, "Innermost", users(bob))
	outermost := innermost
	for range veryDeep {
		outermost = s.importGroup(ada, "Layer", groups(outermost))
	}
	middle := outermost / 2
	s.load()
	s.post(ada, s.post(ada, nil, viewableBy(groups(outermost))), editableBy(groups(outermost)))
	compare := func() {
		for node := range s.nodes {
			o := s.observer(bob, node)
			o.ask(o.aboutGroup(outermost))
			o.compareTweets(s.made)
		}
		s.compareFor([]model.UserID{ada, bob, cyd}, depth{tweets: 2, groups: 1})
	}
	compare()

	require.Equal(t, model.BadInput, s.addMembers(ada, innermost, groups(outermost)).outcome)
	require.Equal(t, model.Forbidden, s.leaveGroup(bob, outermost).outcome)

	s.must(s.removeMembers(ada, middle, groups(middle-1)))
	s.must(s.addMembers(ada, middle, users(cyd)))
	compare()

	s.must(s.addMembers(ada, middle, groups(middle-1)))
	s.must(s.handOverGroup(ada, outermost, bob))
	compare()

	s.must(s.removeGroup(ada, innermost+1))
	compare()
}
