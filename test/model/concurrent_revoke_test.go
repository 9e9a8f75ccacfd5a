package model_test

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/test/model"
)

func TestNoWindowAfterRevokingBy(t *testing.T) {
	t.Parallel()
	for name, revoke := range revocations {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newStage(t, 0)
			for range rounds / 2 {
				g := newGrant(s)
				g.readDuring(func(revoked *atomic.Bool) {
					revocation := s.must(revoke(g))
					revoked.Store(true)
					// This read is sure to come before the edit can bring the other node up to date.
					body, seen := g.read(bob, s.nodeAfter(revocation.node), pick(s.dice, readPaths))
					assert.False(t, seen, body)
					s.must(s.editTweet(ada, g.tweet, model.Patch{Content: new(secretText)}, model.AnyVersion))
				})
				s.must(s.removeTweet(ada, g.root))
			}
		})
	}
}

// A request that began before a revocation may still see the tweet, but only as it then was. Requests over HTTP are
// too quick to straddle two writes often, so this test makes the two halves of one itself.
func TestSlowRequestSeesNoLaterTextAfterRevokingBy(t *testing.T) {
	t.Parallel()
	for name, revoke := range revocations {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, 0)
			g := newGrant(s)

			// The first half passes the barrier, on a node that has cached Bob's right to the root but not the tweet.
			slow := s.site.Start(t)
			seen := s.clients[bob].On(slow).Do(readPaths[0], object{"id": g.root.ID})
			require.True(t, seen.Get("tweet.content").Exists())

			s.must(revoke(g))
			s.must(s.editTweet(ada, g.tweet, model.Patch{Content: new(secretText)}, model.AnyVersion))

			ids := []uuid.UUID{uuid.MustParse(string(g.tweet.ID))}
			tweets, err := slow.App.Door.ByID(t.Context(), &access.Viewer{ID: int64(bob)}, ids)
			require.NoError(t, err)
			if tweets[0] != nil {
				assert.Equal(t, openText, tweets[0].Content)
			}
		})
	}
}

func TestEachOfManyQuickRevocationsHoldsOnABusyNode(t *testing.T) {
	t.Parallel()
	s := newStage(t, 0)
	g := newGrant(s)
	// A busy node is always in the middle of reading the change log, and a new request must not settle for that read.
	var done atomic.Bool
	var readers sync.WaitGroup
	defer readers.Wait()
	defer done.Store(true)
	for range 4 {
		readers.Go(func() {
			for !done.Load() {
				g.read(bob, 1, readPaths[0])
			}
		})
	}
	for turn := range sized(600, 100) {
		granted, mutation := turn%2 == 1, removeMembersMutation
		if granted {
			mutation = addMembersMutation
		}
		s.client(ada, 0).Do(mutation, object{"id": g.inner, "users": []model.UserID{bob}})
		body, seen := g.read(bob, 1, readPaths[0])
		require.Equal(t, granted, seen, "turn %d: %s", turn, body)
	}
}
