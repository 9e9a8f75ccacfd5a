package model_test

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/test/model"
)

var repliers = []model.UserID{cyd, dee, eve, fay}

// shutOut is a change to a thread of Ada's (root, middle and leaf) after which the repliers cannot see the leaf.
type shutOut struct {
	// root and middle are the permissions with which the thread starts.
	root, middle model.Permissions
	// padding is how many more replies the middle starts with.
	padding int
	// atRoot aims the change at the root, and not at the middle.
	atRoot bool
	// permissions are those to set, or nil to remove the tweet.
	permissions *model.Permissions
}

var shutOuts = map[string]shutOut{
	"restricted":   {atRoot: true, permissions: new(viewableBy(users(bob)))},
	"given a list": {permissions: new(viewableBy(users(bob)))},
	"made to inherit": {
		root: viewableBy(users(bob)), middle: viewableBy(users(repliers...)), permissions: &inherited,
	},
	"removed":                   {atRoot: true},
	"removed in several writes": {padding: maxCopies + 100},
}

func TestRepliesWhileTheThreadIs(t *testing.T) {
	t.Parallel()
	for name, shut := range shutOuts {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, 1)
			times := rounds / 2
			if shut.padding > 0 {
				times = 1
			}
			for range times {
				shut.race(s)
			}
			s.compareEverything(sampled)
		})
	}
}

func (shut shutOut) race(s *stage) {
	root := s.post(ada, nil, shut.root)
	middle := s.post(ada, root, shut.middle)
	leaf := s.post(ada, middle, inherited)
	if shut.padding > 0 {
		s.importThread(middle, shut.padding)
		s.load()
	}
	target := middle
	if shut.atRoot {
		target = root
	}
	query, vars := removeTweetMutation, object{"id": target.ID}
	if shut.permissions != nil {
		query, vars["input"] = setPermissionsMutation, permissionsInput(*shut.permissions)
	}

	accepted := s.replyDuring([]*model.Tweet{middle, leaf}, func() {
		assert.Empty(s.t, s.client(ada, s.anyNode()).Send(query, vars).Code())
	})

	// A reply that was accepted came before the change, and so must have shared the fate of its parent.
	s.adoptAll(ada, accepted)
	if shut.permissions != nil {
		require.Equal(s.t, model.OK, s.world.SetPermissions(ada, target.ID, *shut.permissions))
	} else {
		require.Equal(s.t, model.OK, s.world.RemoveTweet(ada, target.ID))
	}
	for _, viewer := range s.everyone() {
		o := s.observer(viewer, s.anyNode())
		o.ask(o.aboutTweets(append(slices.Clone(last(len(accepted), s.made)), root, middle, leaf))...)
		o.timeline(model.Filter{}).walk(pace{pages: 1, sizes: []int{100}})
	}
}

// replyDuring has the repliers answer the parents on both nodes before, during and after a change that shuts them
// out. It gives the replies that were accepted.
func (s *stage) replyDuring(parents []*model.Tweet, shutThemOut func()) []posting {
	// All the replies must fit on the page from which adoptAll takes their order.
	const mostEach = 24
	var shut atomic.Bool
	var started, finished sync.WaitGroup
	started.Add(len(repliers))
	accepted := make([][]posting, len(repliers))
	for i, replier := range repliers {
		finished.Go(func() {
			for n := range mostEach {
				tooLate := shut.Load()
				reply := model.NewTweet{Text: model.Text{Content: "in time?"}, Parent: parents[n%len(parents)].ID}
				sent := s.send(replier, i%len(s.nodes), reply)
				if n == 0 {
					started.Done()
				}
				if code := sent.response.Code(); code != "" || tooLate {
					assert.Equal(s.t, model.NotFound, model.Outcome(code), sent.response.Body)
					assert.Positive(s.t, n, "refused before the change began")
					return
				}
				accepted[i] = append(accepted[i], sent)
			}
		})
	}
	started.Wait()
	shutThemOut()
	shut.Store(true)
	finished.Wait()
	return slices.Concat(accepted...)
}
