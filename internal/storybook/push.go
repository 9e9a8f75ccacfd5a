package storybook

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/push"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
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
	tx.Touch(bowlKind.Of(seq))
	if pushed {
		return true, tx.Push.Create().SetUserID(userID).SetBowlID(seq).
			SetBeginPosition(tx.Position).SetEndPosition(0).SetEndTime(0).Exec(ctx)
	}
	return true, tx.Push.Update().Where(lasting).SetEndPosition(tx.Position).SetEndTime(tx.Now).Exec(ctx)
}

// PrunePushes deletes those that ended long ago.
func (b *Bowls) PrunePushes(ctx context.Context) error {
	return b.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		_, err := tx.Push.Delete().Where(push.EndTimeGT(0), push.EndTimeLT(tx.Now-int64(endedPushLifetime.Seconds()))).Exec(ctx)
		return err
	})
}
