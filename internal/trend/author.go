package trend

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const (
	recountAuthor outbox.Kind[authorPlace] = "count an author's keywords again"
	// markedAtOnce is few enough for the next reader to settle.
	markedAtOnce = 200
)

// authorPlace is how far down an author's tweets, the newest first, the marking has come.
type authorPlace struct{ AuthorID, Time, Seq int64 }

// RecountAuthor has a user's tweets counted afresh, after they were suspended or that was lifted.
func (t *Trends) RecountAuthor(ctx context.Context, tx *changelog.Tx, userID int64) error {
	return markSome(ctx, tx, authorPlace{userID, math.MaxInt64, 0}, markedAtOnce)
}

// HandleJobs has the worker mark the rest of an author's tweets.
func (t *Trends) HandleJobs(worker *outbox.Worker) {
	recountAuthor.Handle(worker, func(ctx context.Context, tx *changelog.Tx, at authorPlace) error {
		return markSome(ctx, tx, at, database.ChunkSize)
	})
}

func markSome(ctx context.Context, tx *changelog.Tx, at authorPlace, limit int) error {
	query := fmt.Sprintf("SELECT create_time, id FROM tweets WHERE author_id = %d AND create_time <= %d "+
		"AND (create_time < %[2]d OR id < %d) ORDER BY 1 DESC, 2 DESC LIMIT %d", at.AuthorID, at.Time, at.Seq, limit)
	var seqs []int64
	err := database.EachRow(ctx, tx.Client, query, []any{&at.Time, &at.Seq}, func() { seqs = append(seqs, at.Seq) })
	if err != nil {
		return err
	}
	if uncounted.Add(tx, seqs); len(seqs) < limit {
		return nil
	}
	return recountAuthor.Add(ctx, tx, at)
}

// withoutSuspended drops the tweets whose authors are suspended.
func withoutSuspended(ctx context.Context, tx *changelog.Tx, records []*access.Record) ([]*access.Record, error) {
	authors := make([]int64, len(records))
	for i, record := range records {
		authors[i] = record.AuthorID
	}
	suspended, err := tx.User.Query().Where(user.IDIn(idset.Of(authors)...), user.SuspendedReasonNotNil()).
		Order(user.ByID()).IDs(ctx)
	return slices.DeleteFunc(records, func(record *access.Record) bool { return idset.Has(suspended, record.AuthorID) }), err
}
