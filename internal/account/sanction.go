package account

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// SetSuspension suspends a user for a reason, or with nil lifts that. It checks no caller.
func (a *Accounts) SetSuspension(ctx context.Context, tx *changelog.Tx, userID int64, reason *string) (changed bool, err error) {
	if err := a.Require(ctx, tx, "id", []int64{userID}); err != nil {
		return false, err
	}
	row, err := tx.User.Get(ctx, userID)
	if err != nil || text.OrEmpty(row.SuspendedReason) == text.OrEmpty(reason) {
		return false, err
	}
	if reason != nil && row.IsAdmin {
		return false, fault.Forbidden("an administrator cannot be suspended; the operator must first run pharos admin revoke")
	}
	tx.Touch(userKind.Of(userID), suspendedKind.Of(everyone))
	update := row.Update()
	database.SetOrClear(reason, update.SetSuspendedReason, update.ClearSuspendedReason)
	if err := update.Exec(ctx); err != nil {
		return false, err
	}
	if reason == nil || row.SuspendedReason == nil { // more than the reason has changed
		if err := a.SuspensionChanged(ctx, tx, userID); err != nil {
			return false, err
		}
	}
	if reason == nil {
		return true, a.TellOf(ctx, tx, Notice{UserID: userID, Kind: SuspensionLifted})
	}
	if err := endAccess(ctx, tx, userID); err != nil {
		return false, err
	}
	return true, a.TellOf(ctx, tx, Notice{UserID: userID, Kind: Suspended, Text: *reason})
}

// SuspendedReason gives an administrator the reason for which a user is suspended, and anyone else nil.
func (a *Accounts) SuspendedReason(ctx context.Context, viewer *access.Viewer, of *User) (*string, error) {
	if admin, err := a.IsAdmin(ctx, viewer); !admin || !of.Suspended {
		return nil, err
	}
	row, err := a.db.Client.User.Get(ctx, of.ID)
	if err != nil {
		return nil, err
	}
	return row.SuspendedReason, nil
}

// requireActive refuses users of whom one is suspended or deleted. The refusal holds the reason, so the caller must
// have proved who they are.
func requireActive(ctx context.Context, tx *changelog.Tx, userIDs ...int64) error {
	return database.InChunks(userIDs, func(chunk []int64) error {
		row, err := tx.User.Query().Where(user.IDIn(chunk...), user.Or(user.Deleted(true), user.SuspendedReasonNotNil())).First(ctx)
		switch {
		case err != nil:
			return ent.MaskNotFound(err)
		case row.Deleted:
			return fault.Unauthenticated("this account has been deleted")
		default:
			return fault.Forbidden("the account %s is suspended: %s (the server's operator can still export or delete it)",
				row.UserName, *row.SuspendedReason)
		}
	})
}
