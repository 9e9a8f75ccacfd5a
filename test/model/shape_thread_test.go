package model_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/test/model"
)

// maxCopies is where the server stops copying a thread's replies into the list of each of its audience. It links the
// thread instead, and a background job sweeps the old copies away.
const maxCopies = 1000

// importThread adds replies that inherit, in a random tree below a tweet. Only the extras write them, so the cast see
// them by inheritance alone.
func (s *stage) importThread(top *model.Tweet, replies int) []*model.Tweet {
	thread := []*model.Tweet{top}
	for range replies {
		parent := pick(s.dice, []*model.Tweet{top, pick(s.dice, thread), pick(s.dice, thread)})
		thread = append(thread, s.importReply(pick(s.dice, s.extras), parent))
	}
	return thread
}

// compareRoundSweep compares while the old copies are still there, and again if there were any to sweep.
func (s *stage) compareRoundSweep(viewers ...model.UserID) (linked int) {
	s.compareFor(viewers, sampled)
	if linked = s.sweep(); linked > 0 {
		s.compareFor(viewers, sampled)
	}
	return linked
}

// bigThread is a public root of Ada's with a small branch, and a reply of Bob's with too much below it to copy.
type bigThread struct {
	*stage
	root, middle *model.Tweet
	club         model.GroupID
}

func newBigThread(t *testing.T) bigThread {
	s := newStage(t, 5)
	b := bigThread{stage: s, club: s.importGroup(ada, "Club", users(bob, cyd))}
	b.root = s.importTweet(ada, model.NewTweet{Time: newYear})
	s.importThread(b.root, 30)
	b.middle = s.importReply(bob, b.root)
	below := s.importThread(b.middle, maxCopies+100)
	// A reply with a list of its own shields what is under it from every change above.
	s.importThread(s.importTweet(dee, model.NewTweet{
		Parent: below[1].ID, Time: newYear + hour, Permissions: viewableBy(users(cyd)),
	}), 10)
	s.load()
	return b
}

var threadWatchers = []model.UserID{model.Nobody, ada, cyd, dee}

func TestBigThreadFollowsItsRoot(t *testing.T) {
	t.Parallel()
	b := newBigThread(t)
	b.compareFor(threadWatchers, sampled)

	b.must(b.setPermissions(ada, b.root, viewableBy(groups(b.club))))
	assert.Equal(t, 1, b.compareRoundSweep(threadWatchers...), "threads linked")

	b.post(bob, b.middle, inherited)
	b.must(b.setPermissions(ada, b.root, viewableBy(users(dee))))
	b.compareRoundSweep(threadWatchers...)

	b.must(b.setPermissions(ada, b.root, inherited))
	b.compareRoundSweep(threadWatchers...)

	b.must(b.removeTweet(admin, b.root))
	b.compareRoundSweep(append(threadWatchers, b.extras[0])...)
}

func TestBigThreadFlipsInTheMiddle(t *testing.T) {
	t.Parallel()
	b := newBigThread(t)
	b.compareFor(threadWatchers, sampled)

	b.must(b.setPermissions(bob, b.middle, viewableBy(users(dee))))
	assert.Equal(t, 1, b.compareRoundSweep(threadWatchers...), "threads linked")

	// The root has few replies left to copy, until the middle's come back to it.
	b.must(b.setPermissions(ada, b.root, viewableBy(groups(b.club))))
	assert.Zero(t, b.sweep(), "threads linked")
	b.must(b.setPermissions(bob, b.middle, editableBy(users(cyd, dee))))
	assert.Equal(t, 1, b.compareRoundSweep(threadWatchers...), "threads linked")

	b.must(b.removeTweet(bob, b.middle))
	b.compareRoundSweep(append(threadWatchers, b.extras[0])...)
}

func TestBigThreadIsCutWhileItIsRead(t *testing.T) {
	t.Parallel()
	b := newBigThread(t)
	late := b.post(bob, b.root, inherited)
	b.observer(model.Nobody, b.anyNode()).compareThread(late)
	reader := b.observer(cyd, b.anyNode())
	mark := reader.readThread(b.root, maxCopies/2)
	assert.Greater(t, reader.resume(mark), maxCopies/2)

	b.must(b.setPermissions(bob, b.middle, viewableBy(users(dee))))
	assert.Positive(t, reader.resume(mark))
	b.observer(dee, b.anyNode()).compareThread(b.middle)

	b.must(b.removeTweet(bob, b.middle))
	assert.Positive(t, reader.resume(mark))
}

func TestBigThreadChangesAgainBeforeItIsSwept(t *testing.T) {
	t.Parallel()
	b := newBigThread(t)
	b.must(b.setPermissions(bob, b.middle, viewableBy(users(dee))))
	b.must(b.setPermissions(ada, b.root, viewableBy(users(bob, cyd))))
	b.compareFor(threadWatchers, sampled)

	b.must(b.setPermissions(bob, b.middle, inherited))
	b.must(b.setPermissions(bob, b.middle, viewableBy(users(ada))))
	assert.Greater(t, b.compareRoundSweep(threadWatchers...), 1, "threads linked")

	b.must(b.setPermissions(bob, b.middle, inherited))
	b.must(b.setPermissions(bob, b.middle, viewableBy(users(dee))))
	b.must(b.removeTweet(bob, b.middle))
	assert.Positive(t, b.compareRoundSweep(threadWatchers...), "jobs left for a thread that is gone")
}

func TestBigThreadIsReadWhileBothNodesSweep(t *testing.T) {
	t.Parallel()
	b := newBigThread(t)
	b.must(b.setPermissions(ada, b.root, viewableBy(groups(b.club))))
	var workers sync.WaitGroup
	defer workers.Wait()
	for _, node := range b.nodes {
		workers.Go(func() { assert.NoError(t, node.App.Worker.Drain(t.Context())) })
	}
	b.compareFor(threadWatchers, sampled)
	workers.Wait()
	b.compareFor(threadWatchers, sampled)
}

func TestThreadGrowsUntilItIsLinked(t *testing.T) {
	t.Parallel()
	const audience = 20
	s := newStage(t, audience-3) // Ada, Bob and Cyd are the rest.
	root := s.importTweet(ada, model.NewTweet{
		Time: newYear, Permissions: viewableBy(users(slices.Concat(s.extras, []model.UserID{bob, cyd})...)),
	})
	s.importThread(root, maxCopies/audience-1)
	s.load()

	for _, linked := range []int{0, 1, 0} {
		reply := model.NewTweet{Text: s.anyText(), Parent: root.ID}
		s.checked(func() change { return s.must(s.createTweet(bob, reply)) })
		assert.Equal(t, linked, s.compareRoundSweep(threadWatchers...), "threads linked")
	}
	s.must(s.setPermissions(ada, root, viewableBy(users(dee))))
	s.compareRoundSweep(s.everyone()...)
}

func TestViewerOfManyLinkedThreads(t *testing.T) {
	t.Parallel()
	const audience = 77
	s := newStage(t, audience)
	// Links stand at the top of a list, so these counts end on and just past each read of it.
	links := map[model.UserID]int{bob: headLength, cyd: headLength + 1, dee: segmentLength, eve: segmentLength + 1}
	club := s.importGroup(ada, "Club", users(fay))
	threads := sized(headLength+segmentLength+2, segmentLength+2)
	roots := make([]*model.Tweet, threads)
	for i := range roots {
		viewers := where(s.cast, func(viewer model.UserID) bool { return i < links[viewer] })
		roots[i] = s.importTweet(ada, model.NewTweet{
			Time:        newYear - s.Int64N(year),
			Permissions: viewableBy(model.List{Users: slices.Concat(viewers, s.extras), Groups: []model.GroupID{club}}),
		})
		s.importThread(roots[i], maxCopies/audience+1)
	}
	s.load()
	viewers := []model.UserID{bob, cyd, dee, eve, fay, admin}
	assert.Equal(t, threads, s.compareRoundSweep(viewers...), "threads linked")

	// The oldest thread's link is the last that is read.
	s.post(ada, roots[0], inherited)
	s.must(s.setPermissions(ada, roots[1], viewableBy(users(admin))))
	s.must(s.setPermissions(ada, roots[2], inherited))
	s.must(s.removeTweet(ada, roots[3]))
	s.must(s.setPermissions(ada, roots[threads-1], viewableBy(users(bob, dee))))
	s.compareRoundSweep(viewers...)
}
