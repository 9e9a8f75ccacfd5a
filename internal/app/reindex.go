package app

import (
	"context"
	"fmt"
	"math"

	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Reindex rebuilds all that is derived from tweets and engagements, in short writes, while servers go on. It reports
// how many tweets each step covered.
func (a *App) Reindex(ctx context.Context, progress func(tweets int)) error {
	for done := int64(0); ; {
		seqs, err := changelog.WriteFor(ctx, a.Log, func(ctx context.Context, tx *changelog.Tx) ([]int64, error) {
			return a.reindexAfter(ctx, tx, done)
		})
		if err != nil {
			return err
		}
		if len(seqs) == 0 {
			if err := a.Search.ReindexUsers(ctx); err != nil {
				return err
			}
			if err := a.CatchUp(ctx); err != nil {
				return err
			}
			return a.Rankings.RankAll(ctx)
		}
		done = seqs[len(seqs)-1]
		progress(len(seqs))
	}
}

func (a *App) reindexAfter(ctx context.Context, tx *changelog.Tx, done int64) ([]int64, error) {
	seqs, err := database.IDs(ctx, tx.Client,
		fmt.Sprintf("SELECT id FROM tweets WHERE id > %d ORDER BY id LIMIT %d", done, database.ChunkSize))
	if err != nil {
		return nil, err
	}
	if done == 0 || len(seqs) == 0 { // at the start too, so that nothing is rebuilt from a cached copy
		tx.Touch(changelog.Everything)
	}
	if len(seqs) == 0 {
		if err := a.rebuildSearch(ctx, tx, done, math.MaxInt64); err != nil {
			return nil, err
		}
		return nil, a.Timeline.Rebuild(ctx, tx, done, math.MaxInt64, nil)
	}
	if err := a.Timeline.Rebuild(ctx, tx, done, seqs[len(seqs)-1], seqs); err != nil {
		return nil, err
	}
	if err := a.rebuildSearch(ctx, tx, done, seqs[len(seqs)-1]); err != nil {
		return nil, err
	}
	return seqs, a.Engagements.Recount(ctx, tx, seqs)
}

// CatchUp returns once search and trends have taken in every tweet. It is for commands: it takes longer turns at
// writing than a server's worker does.
func (a *App) CatchUp(ctx context.Context) error {
	if err := a.Search.Drain(ctx); err != nil {
		return err
	}
	return a.Trends.Work(ctx)
}

func (a *App) rebuildSearch(ctx context.Context, tx *changelog.Tx, after, upTo int64) error {
	if err := a.Search.Rebuild(ctx, tx, after, upTo); err != nil {
		return err
	}
	return a.Trends.Rebuild(ctx, tx, after, upTo)
}
