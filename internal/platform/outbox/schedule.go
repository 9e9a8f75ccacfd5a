package outbox

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/schedule"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Claim reports whether it is this node's turn to do a recurring task. Of all the nodes that ask, one is told so in
// each interval.
func (w *Worker) Claim(ctx context.Context, task string, interval time.Duration) (bool, error) {
	if due, err := w.IsDue(ctx, task); !due || err != nil {
		return false, err
	}
	return changelog.WriteFor(ctx, w.log, func(ctx context.Context, tx *changelog.Tx) (bool, error) {
		return ClaimWithin(ctx, tx, task, interval)
	})
}

// IsDue reports whether a claim may succeed. Most come too early, and need not take the write lock to learn it.
func (w *Worker) IsDue(ctx context.Context, task string) (bool, error) {
	early, err := w.db.Client.Schedule.Query().Where(schedule.Name(task), schedule.DueTimeGT(time.Now().Unix())).Exist(ctx)
	return !early && err == nil, err
}

// ClaimWithin is Claim as part of a write, so that the turn is used up only if the rest of that write lands.
func ClaimWithin(ctx context.Context, tx *changelog.Tx, task string, interval time.Duration) (bool, error) {
	next := tx.Now + int64(interval.Seconds())
	row, err := tx.Schedule.Query().Where(schedule.Name(task)).Only(ctx)
	switch {
	case ent.IsNotFound(err):
		return true, tx.Schedule.Create().SetName(task).SetDueTime(next).Exec(ctx)
	case err != nil || row.DueTime > tx.Now:
		return false, err
	default:
		return true, row.Update().SetDueTime(next).Exec(ctx)
	}
}
