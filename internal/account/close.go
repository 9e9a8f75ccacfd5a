package account

import (
	"context"

	"github.com/pharos-server/pharos/ent/profile"
	"github.com/pharos-server/pharos/internal/access"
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
		tx.Touch(userKind.Of(row.ID))
		err = row.Update().SetDeleted(true).SetUserName(deletedName).SetUserNameKey(Tombstone(row.ID).nameKey()).
			ClearEmail().ClearEmailKey().SetEmailVerified(false).ClearFirstName().ClearLastName().
			SetPasswordHash("").SetIsAdmin(false).SetCreateTime(0).Exec(ctx)
		if err != nil {
			return err
		}
		if _, err := tx.Profile.Delete().Where(profile.ID(row.ID)).Exec(ctx); err != nil {
			return err
		}
		if err := endAccess(ctx, tx, row.ID); err != nil {
			return err
		}
		return then(ctx, tx)
	})
}
