package account

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// Overwrite makes a stored account what the operator says, which must be clean. Like Insert, it refuses only a name or
// address that another user has. Whatever would end sign-ins, be told or be logged through the API, is so here.
func (a *Accounts) Overwrite(ctx context.Context, tx *changelog.Tx, row *ent.User, next NewUser) error {
	if err := requireUnclaimed(ctx, tx, []NewUser{next}); err != nil {
		return err
	}
	if err := a.leaveNames(ctx, tx, row, next.Profile, true); err != nil {
		return err
	}
	update := profileUpdate(row, next.Profile).SetEmailVerified(next.EmailVerified).SetPasswordHash(next.PasswordHash)
	if err := a.storeProfile(ctx, tx, update, next); err != nil {
		return err
	}
	var err error
	if next.PasswordHash != row.PasswordHash {
		err = endAccess(ctx, tx, row.ID)
	} else if text.OrEmpty(next.Email) != text.OrEmpty(row.Email) {
		err = voidLinks(ctx, tx, row.ID)
	}
	if err != nil {
		return err
	}
	if err := setAdmin(ctx, tx, row, next.IsAdmin); err != nil {
		return err
	}
	if changed, err := a.SetSuspension(ctx, tx, row.ID, next.SuspendedReason); !changed || err != nil {
		return err
	}
	act := audit.Act{Action: audit.UserSuspended, SubjectID: row.ID, Reason: next.SuspendedReason}
	if next.SuspendedReason == nil {
		act.Action = audit.SuspensionLifted
	}
	return audit.Record(ctx, tx, act)
}

func profileUpdate(row *ent.User, profile Profile) *ent.UserUpdateOne {
	update := row.Update().SetUserName(profile.UserName).SetUserNameKey(text.Key(profile.UserName))
	database.SetOrClear(profile.Email, update.SetEmail, update.ClearEmail)
	database.SetOrClear(profile.emailKey(), update.SetEmailKey, update.ClearEmailKey)
	database.SetOrClear(profile.FirstName, update.SetFirstName, update.ClearFirstName)
	database.SetOrClear(profile.LastName, update.SetLastName, update.ClearLastName)
	return update
}

func (a *Accounts) storeProfile(ctx context.Context, tx *changelog.Tx, update *ent.UserUpdateOne, changed NewUser) error {
	if err := a.storeAbouts(ctx, tx, []NewUser{changed}); err != nil {
		return err
	}
	tx.Touch(userKind.Of(changed.ID))
	if err := update.Exec(ctx); err != nil {
		return err
	}
	return a.ProfileChanged(ctx, tx, []int64{changed.ID})
}
