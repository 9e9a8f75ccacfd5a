package timeline

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const sweepJob outbox.Kind[sweep] = "sweep timeline"

// sweep updates the entries of a source's replies, a segment at a time and newest first, since readers meet those first.
type sweep struct {
	Source int64
	Below  place
}

// HandleJobs has the worker do the timeline's background work.
func (t *Timeline) HandleJobs(worker *outbox.Worker) { sweepJob.Handle(worker, t.sweep) }

func (t *Timeline) sweep(ctx context.Context, tx *changelog.Tx, job sweep) error {
	replies, err := t.segments.Get(ctx, cache.Within(tx), segment{list: sourceKind.of(job.Source), below: job.Below})
	if len(replies) == 0 || err != nil {
		return err
	}
	if err := t.updateSeqs(ctx, tx, seqsAt(replies)); err != nil {
		return err
	}
	return sweepJob.Add(ctx, tx, sweep{Source: job.Source, Below: replies[len(replies)-1]})
}

// Rebuild makes every entry what the tweets say that it should be, while the server goes on. It reports how many
// tweets each step covered.
func (t *Timeline) Rebuild(ctx context.Context, progress func(tweets int)) error {
	for done := int64(0); ; {
		seqs, err := changelog.WriteFor(ctx, t.log, func(ctx context.Context, tx *changelog.Tx) ([]int64, error) {
			return t.rebuildAfter(ctx, tx, done)
		})
		if len(seqs) == 0 || err != nil {
			return err
		}
		done = seqs[len(seqs)-1]
		progress(len(seqs))
	}
}

func (t *Timeline) rebuildAfter(ctx context.Context, tx *changelog.Tx, done int64) ([]int64, error) {
	seqs, err := database.IDs(ctx, tx.Client,
		fmt.Sprintf("SELECT id FROM tweets WHERE id > %d ORDER BY id LIMIT %d", done, database.ChunkSize))
	if err != nil {
		return nil, err
	}
	orphans := fmt.Sprintf("DELETE FROM timeline_entries WHERE tweet_id > %d", done)
	if len(seqs) == 0 {
		tx.Touch(changelog.Everything)
	} else {
		orphans += fmt.Sprintf(" AND tweet_id < %d AND tweet_id NOT IN %s", seqs[len(seqs)-1], database.Tuple(seqs...))
	}
	if _, err := tx.ExecContext(ctx, orphans); err != nil {
		return nil, err
	}
	return seqs, t.updateSeqs(ctx, tx, seqs)
}

func (t *Timeline) updateSeqs(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	records, err := t.door.Tweets.GetAll(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	return t.Update(ctx, tx, records...)
}
