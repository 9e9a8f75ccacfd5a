package storybook

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/bowl"
	"github.com/pharos-server/pharos/ent/push"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// endedPushLifetime is how long a page of bowls can be followed by the next in exactly the same order.
const endedPushLifetime = 24 * time.Hour

// Push has the viewer back a bowl, or stop.
func (b *Bowls) Push(ctx context.Context, viewer *access.Viewer, id uuid.UUID, pushed bool) (*access.Tweet, error) {
	return b.change(ctx, viewer, id, func(ctx context.Context, tx *changelog.Tx, found *access.Tweet) error {
		_, err := b.SetPush(ctx, tx, "id", viewer.ID, found.Seq, pushed)
		return err
	})
}

// SetPush is Push within a write, and checks no access. The field is the one that named the bowl.
func (b *Bowls) SetPush(
	ctx context.Context, tx *changelog.Tx, field string, userID, seq int64, pushed bool,
) (changed bool, err error) {
	row, err := requireBowl(ctx, tx, field, seq)
	if err != nil {
		return false, err
	}
	if pushed && row.AuthorID == userID {
		return false, fault.Forbidden("only others push a bowl")
	}
	lasting := push.And(push.UserID(userID), push.BowlID(seq), push.EndPosition(0))
	if already, err := tx.Push.Query().Where(lasting).Exist(ctx); already == pushed || err != nil {
		return false, err
	}
	b.bySeq.Amend(ctx, tx, seq, func(held Bowl) (Bowl, bool) {
		held.Pushers = idset.With(held.Pushers, userID, pushed)
		return held, true
	})
	change := int64(-1)
	if pushed {
		change = 1
		err = tx.Push.Create().SetUserID(userID).SetBowlID(seq).SetBeginPosition(tx.Position).SetEndPosition(0).SetEndTime(0).Exec(ctx)
	} else {
		err = tx.Push.Update().Where(lasting).SetEndPosition(tx.Position).SetEndTime(tx.Now).Exec(ctx)
	}
	if err != nil {
		return false, err
	}
	return true, addBackers(ctx, tx, change, seq)
}

func addBackers(ctx context.Context, tx *changelog.Tx, change int64, seqs ...int64) error {
	return tx.Bowl.Update().Where(bowl.IDIn(seqs...)).AddBackers(change).SetMovedPosition(tx.Position).Exec(ctx)
}

// PrunePushes deletes those that ended long ago.
func (b *Bowls) PrunePushes(ctx context.Context) error {
	old := b.db.Client.Push.Query().Where(push.EndTimeGT(0), push.EndTimeLT(time.Now().Add(-endedPushLifetime).Unix()))
	return b.log.DeleteInSteps(ctx, push.Table, func(ctx context.Context) ([]int64, error) {
		return old.Clone().Limit(database.ChunkSize).IDs(ctx)
	})
}
