package email

import (
	"context"

	"github.com/pharos-server/pharos/ent/letter"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Trouble is a letter that was refused. It tells nothing of what the letter says.
type Trouble struct {
	ID, UserID, CreateTime int64
	Kind, Cause            string
	Refusals               int
	// Failed is false while it is still being retried.
	Failed bool
}

// Totals count the letters that have not been sent.
type Totals struct{ Waiting, Queued, Failed int }

// Totals is for the operator, as is all in this file: it checks no caller.
func (m *Mailer) Totals(ctx context.Context) (Totals, error) {
	counts := map[int]int{}
	var state, count int
	err := database.EachRow(ctx, m.DB.Client, "SELECT state, COUNT(*) FROM letters GROUP BY state",
		[]any{&state, &count}, func() { counts[state] = count })
	return Totals{Waiting: counts[waiting], Queued: counts[queued], Failed: counts[failed]}, err
}

// Troubles gives the oldest.
func (m *Mailer) Troubles(ctx context.Context, limit int) ([]Trouble, error) {
	rows, err := m.DB.Client.Letter.Query().Where(letter.RefusalsGT(0)).Order(letter.ByID()).Limit(limit).All(ctx)
	troubles := make([]Trouble, len(rows))
	for i, row := range rows {
		troubles[i] = Trouble{
			ID: row.ID, UserID: row.UserID, CreateTime: row.CreateTime, Kind: kind(row.Kind).String(),
			Cause: row.LastError, Refusals: row.Refusals, Failed: row.State == failed,
		}
	}
	return troubles, err
}

// Retry gives a fresh start to these failed letters or, with no ids, to all. It counts them.
func (m *Mailer) Retry(ctx context.Context, ids []int64) (int, error) {
	return m.withFailed(ctx, ids, func(ctx context.Context, tx *changelog.Tx, which ...predicate.Letter) (int, error) {
		return tx.Letter.Update().Where(which...).SetState(waiting).SetDueTime(tx.Now).SetRefusals(0).SetLastError("").Save(ctx)
	})
}

// Discard deletes these failed letters or, with no ids, all. It counts them.
func (m *Mailer) Discard(ctx context.Context, ids []int64) (int, error) {
	return m.withFailed(ctx, ids, remove)
}

func (m *Mailer) withFailed(
	ctx context.Context, ids []int64, change func(context.Context, *changelog.Tx, ...predicate.Letter) (int, error),
) (total int, err error) {
	if len(ids) == 0 {
		if ids, err = m.DB.Client.Letter.Query().Where(letter.State(failed)).IDs(ctx); err != nil {
			return 0, err
		}
	}
	err = database.InChunks(ids, func(chunk []int64) error {
		changed, err := changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (int, error) {
			return change(ctx, tx, letter.IDIn(chunk...), letter.State(failed))
		})
		total += changed
		return err
	})
	return total, err
}
