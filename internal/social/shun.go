package social

import (
	"context"
	"fmt"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/shun"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// maxShunned is the most people that one person blocks, and the most that they mute.
const maxShunned = 10_000

// Way is how one person keeps away from another.
type Way string

// The ways.
const (
	Block Way = "block"
	Mute  Way = "mute"
)

// condition compares with a number: ent would write the bare column, on which SQLite does not seek.
func (w Way) condition() predicate.Shun { return sql.FieldEQ(shun.FieldIsBlock, oneIf(w == Block)) }

// Shun is one user blocking or muting another.
type Shun struct {
	UserID, OtherID int64
	Way             Way
}

// SetShun has the viewer block or mute a user, or stop, and gives that user.
func (f *Follows) SetShun(ctx context.Context, viewer *access.Viewer, way Way, userID int64, on bool) (*account.User, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	err := f.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if err := f.accounts.Require(ctx, tx, "id", []int64{userID}); err != nil {
			return err
		}
		if on {
			_, err := f.InsertShuns(ctx, tx, "id", []Shun{{UserID: viewer.ID, OtherID: userID, Way: way}})
			return err
		}
		touchShuns(tx, viewer.ID, userID)
		ended, err := tx.Shun.Delete().Where(shun.UserID(viewer.ID), way.condition(), shun.OtherID(userID)).Exec(ctx)
		if ended == 0 || way != Block || err != nil {
			return err
		}
		return f.BlockChanged(ctx, tx, viewer.ID, userID)
	})
	if err != nil {
		return nil, err
	}
	return f.accounts.One(ctx, userID)
}

// InsertShuns stores those of the shuns that are new, and counts them. The caller has checked that the users exist. The
// field is the one that named the other.
func (f *Follows) InsertShuns(ctx context.Context, tx *changelog.Tx, field string, shuns []Shun) (added int, err error) {
	grown := map[Shun]bool{}
	for _, s := range shuns {
		if isNew, err := f.insertShun(ctx, tx, field, s); err != nil {
			return 0, err
		} else if isNew {
			grown[Shun{UserID: s.UserID, Way: s.Way}] = true
			added++
		}
	}
	for list := range grown {
		if count, err := tx.Shun.Query().Where(shun.UserID(list.UserID), list.Way.condition()).Count(ctx); err != nil {
			return 0, err
		} else if count > maxShunned {
			return 0, fault.BadInput(field, "a person can %s at most %d others", list.Way, maxShunned)
		}
	}
	return added, nil
}

func (f *Follows) insertShun(ctx context.Context, tx *changelog.Tx, field string, s Shun) (added bool, err error) {
	if s.UserID == s.OtherID {
		return false, fault.BadInput(field, "nobody can %s themselves", s.Way)
	}
	stored := tx.Shun.Query().Where(shun.UserID(s.UserID), s.Way.condition(), shun.OtherID(s.OtherID))
	if present, err := stored.Exist(ctx); present || err != nil {
		return false, err
	}
	touchShuns(tx, s.UserID, s.OtherID)
	if s.Way == Block {
		for _, edge := range []Follow{{s.UserID, s.OtherID}, {s.OtherID, s.UserID}} {
			if err := f.endFollow(ctx, tx, edge); err != nil {
				return false, err
			}
		}
		if err := f.BlockChanged(ctx, tx, s.UserID, s.OtherID); err != nil {
			return false, err
		}
	}
	return true, tx.Shun.Create().SetUserID(s.UserID).SetOtherID(s.OtherID).SetIsBlock(s.Way == Block).Exec(ctx)
}

func touchShuns(tx *changelog.Tx, userID, otherID int64) {
	access.TouchShuns(tx, userID, otherID)
	tx.Touch(event.InboxTopic(userID), event.InboxTopic(otherID))
}

// Shunned pages those whom the viewer blocks or mutes, the latest first.
func (f *Follows) Shunned(
	ctx context.Context, viewer *access.Viewer, way Way, request paging.Request,
) (*paging.Page[*account.User], error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	list, err := f.cursors.List(fmt.Sprint("shunned ", way, viewer.ID), request)
	if err != nil {
		return nil, err
	}
	query := f.db.Client.Shun.Query().Where(shun.UserID(viewer.ID), way.condition())
	if list.After != nil {
		query.Where(shun.IDLT(list.AfterID()))
	}
	rows, err := query.Order(shun.ByID(sql.OrderDesc())).Limit(list.Limit + 1).
		Modify(database.ByIndex("shun_user_id_is_block")).All(ctx)
	if err != nil {
		return nil, err
	}
	return pageOfUsers(ctx, f.accounts, list, rows, func(row *ent.Shun) (int64, int64) { return row.ID, row.OtherID })
}
