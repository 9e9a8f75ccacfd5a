package changelog_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/secret"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

var thing = changelog.NewKind("thing")

func touch(t *testing.T, log *changelog.Log, topic changelog.Topic) {
	t.Helper()
	require.NoError(t, log.Write(t.Context(), func(_ context.Context, tx *changelog.Tx) error {
		tx.Touch(topic)
		return nil
	}))
}

func synced(t *testing.T, log *changelog.Log) *changelog.Point {
	t.Helper()
	require.NoError(t, log.Sync(t.Context()))
	return log.Now()
}

func TestTheBarrierShowsWhatAnotherNodeChanged(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := site.Open(t).Log, site.Open(t).Log
	before := synced(t, reader).Stamp

	touch(t, writer, thing.Of(1))
	assert.False(t, writer.Now().Unchanged(thing.Of(1), before), "the writer needs no barrier")
	assert.False(t, synced(t, reader).Unchanged(thing.Of(1), before))
	assert.True(t, reader.Now().Unchanged(thing.Of(2), before))
	assert.True(t, site.Open(t).Log.Now().Unchanged(thing.Of(2), before), "a new node takes in the recent past")

	touch(t, writer, changelog.Everything)
	assert.False(t, synced(t, reader).Unchanged(thing.Of(2), before))
}

func TestAStampFromTheFutureDoesNotCount(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := site.Open(t).Log, site.Open(t).Log
	touch(t, writer, thing.Of(1))
	assert.False(t, reader.Now().Unchanged(thing.Of(2), writer.Now().Stamp))
}

func TestAGapInTheLogOutdatesEverything(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	writer, reader := site.Open(t), site.Open(t).Log
	before := synced(t, reader).Stamp
	touch(t, writer.Log, thing.Of(1))
	touch(t, writer.Log, thing.Of(2))

	_, err := writer.DB.Writer.ExecContext(t.Context(), "UPDATE changes SET clock = 0")
	require.NoError(t, err)
	require.NoError(t, writer.Log.Prune(t.Context()))
	assert.Equal(t, 1, writer.DB.Client.Change.Query().CountX(t.Context()), "the last commit stays")
	assert.False(t, synced(t, reader).Unchanged(thing.Of(1), before))
}

func TestARestoredDatabaseOutdatesEverything(t *testing.T) {
	t.Parallel()
	for _, laterWrites := range []int{0, 1, 2, 3} { // to end behind, level with and ahead of the reader
		t.Run(fmt.Sprint(laterWrites), func(t *testing.T) {
			t.Parallel()
			site := apptest.NewSite(t)
			writer, reader := site.Open(t), site.Open(t).Log
			backup := synced(t, reader).Stamp
			touch(t, writer.Log, thing.Of(1))
			touch(t, writer.Log, thing.Of(1))
			lost := synced(t, reader)

			writer.DB.Writer.LogHead.Update().SetPosition(backup.Position).SetMark(backup.Mark).ExecX(t.Context())
			_, err := writer.DB.Writer.ExecContext(t.Context(), "DELETE FROM changes WHERE id > ?", backup.Position)
			require.NoError(t, err)
			for range laterWrites {
				touch(t, writer.Log, thing.Of(2))
			}
			for _, log := range []*changelog.Log{reader, writer.Log} {
				assert.False(t, synced(t, log).Unchanged(thing.Of(1), lost.Stamp))
			}
			assert.NotEqual(t, lost.History.Generation, reader.Now().History.Generation)
		})
	}
}

func TestAFailedWriteSparesThoseThatShareItsCommit(t *testing.T) {
	t.Parallel()
	node := apptest.NewSite(t).Open(t)
	const writes = 90
	start := node.Log.Now().Position

	var writers sync.WaitGroup
	for n := range writes {
		writers.Go(func() {
			err := node.Log.Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
				tx.Touch(thing.Of(int64(n)))
				tx.Secret.Create().SetName(fmt.Sprint("write ", n)).SetValue(fmt.Sprint(n % 3)).ExecX(ctx)
				switch n % 3 {
				case 1:
					return errRefused
				case 2:
					panic("broken")
				}
				return nil
			})
			assert.Equal(t, n%3 == 0, err == nil, err)
			assert.Equal(t, n%3 == 1, errors.Is(err, errRefused), err)
		})
	}
	writers.Wait()

	kept := node.DB.Client.Secret.Query().Where(secret.NameHasPrefix("write ")).AllX(t.Context())
	assert.Len(t, kept, writes/3)
	for _, row := range kept {
		assert.Equal(t, "0", row.Value)
	}
	assert.LessOrEqual(t, node.Log.Now().Position-start, int64(writes/3))
}

func TestWritesRunOneAtATimeAcrossNodes(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	logs := []*changelog.Log{site.Open(t).Log, site.Open(t).Log}
	const writes = 40
	counts := make([]int, writes)
	var writers sync.WaitGroup
	for n := range writes {
		writers.Go(func() {
			assert.NoError(t, logs[n%2].Write(t.Context(), func(ctx context.Context, tx *changelog.Tx) error {
				counts[n] = tx.Secret.Query().CountX(ctx)
				return tx.Secret.Create().SetName(fmt.Sprint(counts[n])).SetValue("").Exec(ctx)
			}), "two writes read the same count")
		})
	}
	writers.Wait()
}

func TestAPointIsPassedOnlyByALaterOneWhileBarriersRaceWithWrites(t *testing.T) {
	t.Parallel()
	log := apptest.NewSite(t).Open(t).Log
	ctx, stop := context.WithCancel(t.Context())
	var readers sync.WaitGroup
	readers.Go(func() {
		for log.Sync(ctx) == nil {
			point := log.Now()
			select {
			case <-point.Passed():
				assert.Greater(t, log.Now().Position, point.Position)
			default:
			}
		}
	})
	for n := range 300 {
		touch(t, log, thing.Of(int64(n)))
	}
	stop()
	readers.Wait()
}
