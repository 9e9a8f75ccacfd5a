package match

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/stalestory"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/tweet"
)

const (
	staleTable = "stale_stories (id, position, claimed_until)"
	// peoplePerClaim is how many stories a worker takes at a time, and claimSeconds how long others leave them to it.
	peoplePerClaim, claimSeconds = 32, 60
)

// staleness is touched only so that the write has a position of its own.
var staleness = changelog.NewKind("stale story").Of(0)

// MarkStale has the stories of these users made afresh.
func (m *Matcher) MarkStale(tx *changelog.Tx, userIDs []int64) {
	rows := make([]string, len(userIDs))
	for i, id := range userIDs {
		rows[i] = database.Tuple(id, tx.Position, 0)
		tx.Touch(staleness)
	}
	tx.Replace(staleTable, rows)
}

// Observe is a tweet.Observer.
func (m *Matcher) Observe(_ context.Context, tx *changelog.Tx, _ tweet.Event, records []*access.Record) error {
	var published []*access.Record
	for _, record := range records {
		if record.Footprint != nil && !record.IsDraft {
			published = append(published, record)
		}
	}
	m.MarkStale(tx, tweet.FootprintAuthors(published))
	return nil
}

// markAllStale covers everyone who has, or had, anything to embed.
func markAllStale(ctx context.Context, tx *changelog.Tx) error {
	tx.Touch(staleness)
	_, err := tx.ExecContext(ctx, "REPLACE INTO "+staleTable+` SELECT id, ?, 0 FROM (
		SELECT author_id AS id FROM tweets WHERE occur_at IS NOT NULL UNION SELECT id FROM profiles
		UNION SELECT user_id FROM answers UNION SELECT user_id FROM embeddings UNION SELECT id FROM stories) AS everyone`, tx.Position)
	return err
}

// staleUpTo counts the stories that have been stale since a position of the log, or before it.
func (m *Matcher) staleUpTo(ctx context.Context, position int64) (int, error) {
	return m.DB.Client.StaleStory.Query().Where(stalestory.PositionLTE(position)).Count(ctx)
}

func unclaimed(db *ent.Client) *ent.StaleStoryQuery {
	return db.StaleStory.Query().Where(stalestory.ClaimedUntilLTE(time.Now().Unix()))
}

// claim takes the stories that have been stale for longest, so that other workers take others.
func (m *Matcher) claim(ctx context.Context) ([]*ent.StaleStory, error) {
	return changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) ([]*ent.StaleStory, error) {
		marks, err := unclaimed(tx.Client).Order(stalestory.ByPosition()).Limit(peoplePerClaim).All(ctx)
		if len(marks) == 0 || err != nil {
			return nil, err
		}
		return marks, setClaim(ctx, tx, marks, time.Now().Unix()+claimSeconds)
	})
}

// setClaim passes over marks that have been renewed since these were read. They are in the order of their positions.
func setClaim(ctx context.Context, tx *changelog.Tx, marks []*ent.StaleStory, until int64) error {
	return tx.StaleStory.Update().Where(stalestory.IDIn(usersOf(marks)...), stalestory.PositionLTE(marks[len(marks)-1].Position)).
		SetClaimedUntil(until).Exec(ctx)
}

func (m *Matcher) claimFor(ctx context.Context, marks []*ent.StaleStory, seconds int64) error {
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return setClaim(ctx, tx, marks, time.Now().Unix()+seconds)
	})
}

// keepClaim renews a claim until ctx ends. If that fails, another worker only repeats some work.
func (m *Matcher) keepClaim(ctx context.Context, marks []*ent.StaleStory) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(claimSeconds * time.Second / 3):
			_ = m.claimFor(ctx, marks, claimSeconds)
		}
	}
}

func usersOf(marks []*ent.StaleStory) []int64 {
	ids := make([]int64, len(marks))
	for i, mark := range marks {
		ids[i] = mark.ID
	}
	return ids
}
