package outbox_test

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/schedule"
	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// race has every node claim a task several times at once, and counts those that are told to do it.
func race(t *testing.T, nodes []*app.App, task string) int64 {
	t.Helper()
	const claimsPerNode = 8
	var winners atomic.Int64
	var claims sync.WaitGroup
	// While a write holds the log's lock, the claims all find the task due and queue up behind it.
	require.NoError(t, nodes[0].Log.Write(t.Context(), func(context.Context, *changelog.Tx) error {
		for n := range claimsPerNode * len(nodes) {
			claims.Go(func() {
				mine, err := nodes[n%len(nodes)].Worker.Claim(t.Context(), task, time.Hour)
				if assert.NoError(t, err) && mine {
					winners.Add(1)
				}
			})
		}
		time.Sleep(100 * time.Millisecond)
		return nil
	}))
	claims.Wait()
	return winners.Load()
}

func TestOneOfManyRacingWorkersGetsEachTurn(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	nodes := []*app.App{site.Open(t), site.Open(t), site.Open(t)}
	assert.EqualValues(t, 1, race(t, nodes, "score"), "the first turn ever")
	assert.EqualValues(t, 1, race(t, nodes, "other"), "each task has its own turns")

	for range 3 {
		assert.Zero(t, race(t, nodes, "score"), "the interval has not passed")
		nodes[0].DB.Writer.Schedule.Update().Where(schedule.Name("score")).SetDueTime(1).ExecX(t.Context())
		assert.EqualValues(t, 1, race(t, nodes, "score"), "one turn, however many were missed")
	}
	assert.Zero(t, race(t, nodes, "other"))
}
