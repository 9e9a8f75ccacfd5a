package trend

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pharos-server/pharos/ent/countedtweet"
	"github.com/pharos-server/pharos/ent/miscountedtweet"
	"github.com/pharos-server/pharos/ent/uncountedtweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/backlog"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/tweet"
)

const (
	// uncounted tweets may be late into the counts. Miscounted ones may be in them wrongly, so no reader goes past those.
	uncounted  backlog.Backlog = uncountedtweet.Table
	miscounted backlog.Backlog = miscountedtweet.Table

	tweetsPerTurn = 250
)

// Observe is a tweet.Observer.
func (t *Trends) Observe(_ context.Context, tx *changelog.Tx, event tweet.Event, records []*access.Record) error {
	if event == tweet.Added {
		uncounted.AddPublished(tx, records)
	} else {
		miscounted.AddPublished(tx, records)
	}
	return nil
}

// Rebuild has the tweets after one sequence number, and up to another, counted afresh.
func (t *Trends) Rebuild(ctx context.Context, tx *changelog.Tx, after, upTo int64) error {
	return uncounted.AddRange(ctx, tx, countedtweet.Table, after, upTo)
}

// Work counts every tweet that is waiting, in short writes. Any number of nodes may do so at once.
func (t *Trends) Work(ctx context.Context) error {
	for {
		if err := t.correct(ctx); err != nil {
			return err
		}
		waiting, err := uncounted.Oldest(ctx, t.db.Client, tweetsPerTurn)
		if err != nil {
			return err
		}
		if err := t.step(ctx, uncounted, waiting); len(waiting) < tweetsPerTurn || err != nil {
			return err
		}
	}
}

// settle makes the counts fit to be read. New tweets are left to the worker if there are many, as after an import.
func (t *Trends) settle(ctx context.Context) error {
	if err := t.correct(ctx); err != nil {
		return err
	}
	waiting, err := uncounted.Oldest(ctx, t.db.Client, tweetsPerTurn)
	if len(waiting) == tweetsPerTurn || err != nil {
		return err
	}
	return t.step(ctx, uncounted, waiting)
}

// correct deals with every change and removal made before it began. It lists them all first, so that later ones cannot
// keep it going.
func (t *Trends) correct(ctx context.Context) error {
	marks, err := miscounted.Oldest(ctx, t.db.Client, math.MaxInt32)
	if err != nil {
		return err
	}
	for chunk := range slices.Chunk(marks, tweetsPerTurn) {
		if err := t.step(ctx, miscounted, chunk); err != nil {
			return err
		}
	}
	return nil
}

// step counts those of some marked tweets that nobody else has counted meanwhile.
func (t *Trends) step(ctx context.Context, b backlog.Backlog, marks []backlog.Mark) error {
	if len(marks) == 0 {
		return nil
	}
	select {
	case t.turn <- struct{}{}:
		defer func() { <-t.turn }()
	case <-ctx.Done():
		return fault.Unavailable(ctx.Err())
	}
	marks, err := b.Standing(ctx, t.db.Client, marks)
	if len(marks) == 0 || err != nil {
		return err
	}
	if b == miscounted {
		heirs, err := t.miscountedHeirs(ctx, backlog.Seqs(marks))
		if err != nil {
			return err
		}
		for chunk := range slices.Chunk(heirs, tweetsPerTurn) {
			if err := t.recount(ctx, chunk, b, nil); err != nil {
				return err
			}
		}
	}
	return t.recount(ctx, backlog.Seqs(marks), b, marks)
}

// miscountedHeirs lists the replies that inherit their audience through these tweets, and are counted though hidden or
// not counted though public.
func (t *Trends) miscountedHeirs(ctx context.Context, seqs []int64) (heirs []int64, _ error) {
	if err := t.log.Sync(ctx); err != nil { // the marks may be newer than the caches
		return nil, err
	}
	audiences, err := access.Consult(ctx, t.door, &access.Viewer{}, func(j access.Judge) ([]access.Audience, error) {
		records, err := t.door.Records(ctx, j.At(), seqs)
		if err != nil {
			return nil, err
		}
		return t.door.Audiences(ctx, j.At(), records...)
	})
	if err != nil {
		return nil, err
	}
	byPublic := map[bool][]int64{}
	for i, audience := range audiences {
		byPublic[audience.Everyone] = append(byPublic[audience.Everyone], seqs[i])
	}
	for isPublic, changed := range byPublic {
		wrong, err := database.IDs(ctx, t.db.Client, fmt.Sprintf(
			"%s LEFT JOIN counted_tweets c ON c.id = seq WHERE (c.id IS NULL) = %t", access.HeirsSQL(access.View, changed), isPublic))
		if err != nil {
			return nil, err
		}
		heirs = append(heirs, wrong...)
	}
	return heirs, nil
}
