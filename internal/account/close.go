package account

import (
	"context"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/profile"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// deletedName has a space, which no living user's name can.
const deletedName = "deleted user"

// Close turns the viewer's account into a tombstone and ends its sign-ins. Within the same write it calls then, which
// must see to what other packages hold. An account with no password needs none.
func (a *Accounts) Close(
	ctx context.Context, viewer *access.Viewer, password string, then func(context.Context, *changelog.Tx) error,
) error {
	const field = "password"
	checked, err := a.confirm(ctx, viewer, field, password)
	if err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if err := requireActive(ctx, tx, viewer.ID); err != nil {
			return err
		}
		row, err := withSamePassword(ctx, tx, checked, errWrongPassword(field))
		if err != nil {
			return err
		}
		if err := bury(ctx, tx, row); err != nil {
			return err
		}
		return then(ctx, tx)
	})
}

// CloseAsOperator is Close for any account, even a suspended one. It checks no caller.
func (a *Accounts) CloseAsOperator(ctx context.Context, userID int64, then func(context.Context, *changelog.Tx) error) error {
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if err := a.Require(ctx, tx, "id", []int64{userID}); err != nil {
			return err
		}
		row, err := tx.User.Get(ctx, userID)
		if err != nil {
			return err
		}
		if err := bury(ctx, tx, row); err != nil {
			return err
		}
		if err := audit.Record(ctx, tx, audit.Act{Action: audit.UserDeleted, SubjectID: userID}); err != nil {
			return err
		}
		return then(ctx, tx)
	})
}

// requireSuccessor keeps the site from losing its last administrator.
func requireSuccessor(ctx context.Context, tx *changelog.Tx, leaving *ent.User) error {
	if !leaving.IsAdmin {
		return nil
	}
	// In this form SQLite seeks by is_admin, and by nothing else.
	others := tx.User.Query().
		Where(sql.FieldEQ(user.FieldIsAdmin, 1), user.Not(user.SuspendedReasonNotNil()), user.IDNEQ(leaving.ID))
	if found, err := others.Exist(ctx); found || err != nil {
		return err
	}
	return fault.Forbidden("the last administrator's account cannot be deleted; " +
		"the operator must first run pharos admin grant for someone else, or pharos admin revoke")
}

func bury(ctx context.Context, tx *changelog.Tx, row *ent.User) error {
	if err := requireSuccessor(ctx, tx, row); err != nil {
		return err
	}
	if err := holdNamesOf(ctx, tx, row); err != nil {
		return err
	}
	if tx.Touch(userKind.Of(row.ID)); row.SuspendedReason != nil {
		tx.Touch(suspendedKind.Of(everyone))
	}
	err := row.Update().SetDeleted(true).SetUserName(deletedName).SetUserNameKey(Tombstone(row.ID).nameKey()).
		ClearEmail().ClearEmailKey().SetEmailVerified(false).ClearFirstName().ClearLastName().ClearSuspendedReason().
		SetPasswordHash("").SetIsAdmin(false).SetCreateTime(0).Exec(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.Profile.Delete().Where(profile.ID(row.ID)).Exec(ctx); err != nil {
		return err
	}
	return endAccess(ctx, tx, row.ID)
}
