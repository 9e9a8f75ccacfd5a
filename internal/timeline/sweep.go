package timeline

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const sweepJob outbox.Kind[sweep] = "sweep timeline"

// sweep updates the entries of a source's replies, a segment at a time and newest first, since readers meet those first.
type sweep struct {
	Source int64
	Below  Place
}

// HandleJobs has the worker do the timeline's background work.
func (t *Timeline) HandleJobs(worker *outbox.Worker) { sweepJob.Handle(worker, t.sweep) }

func (t *Timeline) sweep(ctx context.Context, tx *changelog.Tx, job sweep) error {
	replies, err := t.segments.Get(ctx, cache.Within(tx), segment{list: sourceKind.of(job.Source), below: job.Below})
	replies = slices.DeleteFunc(replies, func(at Place) bool { return at == Oldest })
	if len(replies) == 0 || err != nil {
		return err
	}
	if err := t.Refresh(ctx, tx, seqsAt(replies)); err != nil {
		return err
	}
	return sweepJob.Add(ctx, tx, sweep{Source: job.Source, Below: replies[len(replies)-1]})
}

// Rebuild makes the entries of tweets what they should be. The tweets are all that there are after one sequence number
// and up to another, so any other entry in that range is deleted.
func (t *Timeline) Rebuild(ctx context.Context, tx *changelog.Tx, after, upTo int64, seqs []int64) error {
	_, err := tx.ExecContext(ctx, fmt.Sprintf(
		"DELETE FROM timeline_entries WHERE tweet_id > %d AND tweet_id <= %d AND tweet_id NOT IN %s",
		after, min(upTo, keptLinks), database.Tuple(append([]int64{0}, seqs...)...)))
	if err != nil {
		return err
	}
	return t.Refresh(ctx, tx, seqs)
}
