package changelog_test

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

func TestTheBarrierDoesNotJoinAReadThatHasBegun(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := site.Open(t).Log, site.Open(t).Log
	require.NoError(t, reader.SlowDownReads(t.Context()))
	ctx, stop := context.WithCancel(t.Context())
	var others sync.WaitGroup
	defer others.Wait()
	defer stop()
	others.Go(func() {
		for ctx.Err() == nil {
			_ = reader.Sync(ctx) // only so that a read is always under way
		}
	})
	for n := range 10 {
		touch(t, writer, thing.Of(int64(n)))
		require.Equal(t, writer.Now().Stamp, synced(t, reader).Stamp)
	}
}

func TestOneBarrierCatchesUpWithThousandsOfCommits(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := site.Open(t), site.Open(t).Log
	const missed = 2500
	start, db := synced(t, reader).Position, writer.DB.Writer
	db.Change.MapCreateBulk(make([]struct{}, missed), func(row *ent.ChangeCreate, n int) {
		row.SetID(start + 1 + int64(n)).SetMark(1).SetClock(0).SetLastTweetID(0).SetTopics([]byte{})
	}).ExecX(t.Context())
	db.LogHead.Update().SetPosition(start + missed).SetMark(1).ExecX(t.Context())
	assert.Equal(t, start+missed, synced(t, reader).Position)
}

func TestACommitMissingFromTheMiddleOfTheLogOutdatesEverything(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := site.Open(t), site.Open(t).Log
	before := synced(t, reader).Stamp
	touch(t, writer.Log, thing.Of(1))
	touch(t, writer.Log, thing.Of(2))
	writer.DB.Writer.Change.DeleteOneID(before.Position + 1).ExecX(t.Context())
	assert.False(t, synced(t, reader).Unchanged(thing.Of(1), before))
}

func TestAnOldPointDoesNotVouchForALaterValue(t *testing.T) {
	t.Parallel()
	log := apptest.NewSite(t).Open(t).Log
	old := log.Now()
	touch(t, log, thing.Of(1))
	assert.False(t, old.Unchanged(thing.Of(1), log.Now().Stamp))
}

func TestAWriterThatWasBehindKnowsOfItsOwnCommit(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	behind, other := site.Open(t).Log, site.Open(t).Log
	touch(t, other, thing.Of(1))
	touch(t, behind, thing.Of(2))
	assert.Equal(t, synced(t, other).Stamp, behind.Now().Stamp)
}

func TestAHeldRowCanBeReplacedInTheSameWrite(t *testing.T) {
	t.Parallel()
	a := apptest.NewSite(t).Open(t)
	require.NoError(t, a.Log.Write(t.Context(), adds("a", adds("b"), func(_ context.Context, tx *changelog.Tx) error {
		tx.ReplaceValues("secrets (name, value)", "a", "replaced")
		return nil
	})))
	assert.Equal(t, []string{"b"}, added(t, a))
}
