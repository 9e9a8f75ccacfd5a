package account

import (
	"context"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// NewUser is an account to be stored. Its profile must be clean.
type NewUser struct {
	Profile
	Standing
	ID         int64
	CreateTime int64
}

// Insert stores accounts whose ids are free. It refuses a name or address that another user has, but no look-alike
// and none that is held, since what one installation stored must import into another.
func (a *Accounts) Insert(ctx context.Context, tx *changelog.Tx, users []NewUser) error {
	return database.InChunks(users, func(chunk []NewUser) error {
		if err := requireUnclaimed(ctx, tx, chunk); err != nil {
			return err
		}
		err := tx.User.MapCreateBulk(chunk, func(create *ent.UserCreate, i int) {
			u := chunk[i]
			if tx.Touch(userKind.Of(u.ID)); u.SuspendedReason != nil {
				tx.Touch(suspendedKind.Of(everyone))
			}
			create.SetID(u.ID).SetUserName(u.UserName).SetUserNameKey(u.nameKey()).
				SetNillableEmail(u.Email).SetNillableEmailKey(u.emailKey()).
				SetNillableFirstName(u.FirstName).SetNillableLastName(u.LastName).
				SetPasswordHash(u.PasswordHash).SetIsAdmin(u.IsAdmin).SetEmailVerified(u.EmailVerified && u.Email != nil).
				SetNillableSuspendedReason(u.SuspendedReason).SetDeleted(u.deleted).SetCreateTime(u.CreateTime)
		}).Exec(ctx)
		if err != nil {
			return err
		}
		if err := a.storeAbouts(ctx, tx, chunk); err != nil {
			return err
		}
		living := slices.DeleteFunc(slices.Clone(chunk), func(u NewUser) bool { return u.deleted })
		for _, u := range living {
			storeClaims(tx, inUse, Claim{UserName, u.ID, u.UserName})
		}
		return a.ProfileChanged(ctx, tx, idsOf(living))
	})
}

// requireUnclaimed refuses a name or address that another user has, among these or in the store.
func requireUnclaimed(ctx context.Context, tx *changelog.Tx, users []NewUser) error {
	var names, emails []string
	for _, u := range users {
		if names = append(names, u.nameKey()); u.Email != nil {
			emails = append(emails, *u.emailKey())
		}
	}
	rows, err := tx.User.Query().Where(user.Or(user.UserNameKeyIn(names...), user.EmailKeyIn(emails...))).All(ctx)
	if err != nil {
		return err
	}
	owners := map[string]int64{} // a name has no @, so it is never an address too
	for _, row := range rows {
		if owners[row.UserNameKey] = row.ID; row.EmailKey != nil {
			owners[*row.EmailKey] = row.ID
		}
	}
	claim := func(key string, id int64) bool {
		owner, owned := owners[key]
		owners[key] = id
		return !owned || owner == id
	}
	for i, u := range users {
		if !claim(names[i], u.ID) {
			return fault.Conflict("userName", "the user name %q is taken", u.UserName)
		}
		if u.Email != nil && !claim(*u.emailKey(), u.ID) {
			return fault.Conflict("email", "this e-mail address is taken, by another account or one that was deleted")
		}
	}
	return nil
}

func (a *Accounts) create(ctx context.Context, tx *changelog.Tx, profile Profile, passwordHash string) (*User, error) {
	id, err := database.NextID(ctx, tx.Client, user.Table)
	if err != nil {
		return nil, err
	}
	if err := checkClaims(ctx, tx, &ent.User{ID: id}, profile); err != nil {
		return nil, err
	}
	created := &User{
		ID: id, UserName: profile.UserName, FirstName: profile.FirstName, LastName: profile.LastName, CreateTime: tx.Now,
	}
	stored := NewUser{Profile: profile, Standing: Standing{PasswordHash: passwordHash}, ID: id, CreateTime: tx.Now}
	return created, a.Insert(ctx, tx, []NewUser{stored})
}

// Create lets an administrator make an account that has no password yet.
func (a *Accounts) Create(ctx context.Context, viewer *access.Viewer, profile Profile) (*User, error) {
	if err := a.RequireAdmin(ctx, viewer, "create accounts for others; use register"); err != nil {
		return nil, err
	}
	profile, err := profile.Clean()
	if err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*User, error) {
		created, err := a.create(ctx, tx, profile, "")
		if err != nil {
			return nil, err
		}
		return created, audit.Record(ctx, tx, audit.Act{Action: audit.UserCreated, ActorID: viewer.ID, SubjectID: created.ID})
	})
}

// UpdateProfile applies a change to the viewer's own profile. Another e-mail address takes the password, if there is
// one, since whoever holds the address can reset that.
func (a *Accounts) UpdateProfile(
	ctx context.Context, viewer *access.Viewer, password string, change func(*Profile),
) (*User, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	var given Profile
	change(&given)
	maySend, mayWarn, err := a.countChangeOfEmail(ctx, viewer, given.Email, password)
	if err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*User, error) {
		if err := requireActive(ctx, tx, viewer.ID); err != nil {
			return nil, err
		}
		row, err := tx.User.Get(ctx, viewer.ID)
		if err != nil {
			return nil, err
		}
		profile := Profile{UserName: row.UserName, Email: row.Email, FirstName: row.FirstName, LastName: row.LastName}
		if profile.About, err = a.abouts.Get(ctx, cache.Within(tx), row.ID); err != nil {
			return nil, err
		}
		change(&profile)
		if profile, err = profile.Clean(); err != nil {
			return nil, err
		}
		if profile.Email == nil && row.Email != nil {
			return nil, fault.BadInput("email", "the e-mail address can be changed, but not removed")
		}
		changed := []NewUser{{Profile: profile, ID: row.ID}}
		if err := requireUnclaimed(ctx, tx, changed); err != nil {
			return nil, err
		}
		if err := checkClaims(ctx, tx, row, profile); err != nil {
			return nil, err
		}
		if err := a.leaveNames(ctx, tx, row, profile, mayWarn); err != nil {
			return nil, err
		}
		moved := text.OrEmpty(profile.Email) != text.OrEmpty(row.Email)
		update := profileUpdate(row, profile).SetEmailVerified(row.EmailVerified && !moved)
		if err := a.storeProfile(ctx, tx, update, changed[0]); err != nil {
			return nil, err
		}
		if row, err = tx.User.Get(ctx, row.ID); err != nil {
			return nil, err
		}
		if moved {
			err = a.restartVerification(ctx, tx, row, maySend)
		}
		return userOf(row), err
	})
}

// leaveNames sees to the name and the address that a user gives up for those of a profile.
func (a *Accounts) leaveNames(ctx context.Context, tx *changelog.Tx, row *ent.User, next Profile, mayWarn bool) error {
	if next.UserName != row.UserName {
		if err := (Claim{UserName, row.ID, next.UserName}).Take(ctx, tx); err != nil {
			return err
		}
	}
	if strings.EqualFold(text.OrEmpty(next.Email), text.OrEmpty(row.Email)) {
		return nil
	}
	if err := rememberAddress(ctx, tx, row); !mayWarn || err != nil {
		return err
	}
	return a.warn(ctx, tx, row, AddressChanged)
}

// countChangeOfEmail also says whether the new address may be sent a link, and the old one a warning. Past those limits
// the change is still made, so that nobody can flood a mailbox by changing back and forth, nor keep its owner from using it.
func (a *Accounts) countChangeOfEmail(
	ctx context.Context, viewer *access.Viewer, email *string, password string,
) (maySend, mayWarn bool, err error) {
	if email == nil {
		return false, false, nil
	}
	if err := a.throttle.claimEmail(ctx, viewer.Address); err != nil {
		return false, false, err
	}
	same, err := a.db.Client.User.Query().Where(user.ID(viewer.ID), user.Email(*email)).Exist(ctx)
	if same || err != nil {
		return same, same, err
	}
	row, err := a.confirm(ctx, viewer, "currentPassword", password)
	if err != nil {
		return false, false, err
	}
	return a.throttle.askForLink(ctx, Verification, *email, viewer.Address) == nil, a.mayWarn(ctx, row), nil
}

func (a *Accounts) restartVerification(ctx context.Context, tx *changelog.Tx, row *ent.User, maySend bool) error {
	if err := voidLinks(ctx, tx, row.ID); !maySend || err != nil {
		return err
	}
	return a.sendLink(ctx, tx, Verification, row.ID, *row.Email)
}

// IsAdmin reports whether the viewer is an administrator.
func (a *Accounts) IsAdmin(ctx context.Context, viewer *access.Viewer) (bool, error) {
	found, err := a.One(ctx, viewer.ID)
	return found != nil && found.IsAdmin, err
}

// RequireAdmin refuses anyone but an administrator. The deed completes "only an administrator may".
func (a *Accounts) RequireAdmin(ctx context.Context, viewer *access.Viewer, deed string) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	if admin, err := a.IsAdmin(ctx, viewer); admin || err != nil {
		return err
	}
	return fault.Forbidden("only an administrator may %s", deed)
}

// SetAdmin makes a user an administrator, or no longer one. It is for the operator, and checks no caller.
func (a *Accounts) SetAdmin(ctx context.Context, userName string, admin bool) error {
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		row, err := tx.User.Query().Where(named(userName)).Only(ctx)
		if ent.IsNotFound(err) {
			return fault.NotFound("userName", "no user is named %q", userName)
		} else if err != nil {
			return err
		}
		return setAdmin(ctx, tx, row, admin)
	})
}

func setAdmin(ctx context.Context, tx *changelog.Tx, row *ent.User, admin bool) error {
	if row.IsAdmin == admin {
		return nil
	}
	act := audit.Act{Action: audit.AdminRevoked, SubjectID: row.ID}
	if admin {
		act.Action = audit.AdminGranted
	}
	if err := audit.Record(ctx, tx, act); err != nil {
		return err
	}
	tx.Touch(userKind.Of(row.ID))
	return row.Update().SetIsAdmin(admin).Exec(ctx)
}
