package account

import (
	"context"
	"strconv"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

var (
	errWrongLogin    = fault.Unauthenticated("the login or the password is wrong")
	errWrongPassword = fault.BadInput("currentPassword", "currentPassword is wrong")
)

// SignIn is a new token and its user.
type SignIn struct {
	Token string
	User  *User
}

// Register makes an account and signs it in.
func (a *Accounts) Register(
	ctx context.Context, viewer *access.Viewer, profile Profile, password string,
) (*SignIn, error) {
	profile, err := profile.Clean()
	if err != nil {
		return nil, err
	}
	if profile.Email == nil {
		return nil, fault.BadInput("email", "email is empty")
	}
	if err := a.throttle.claimEmail(ctx, viewer.Address); err != nil {
		return nil, err
	}
	hash, err := a.hasher.hash(ctx, "password", password)
	if err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*SignIn, error) {
		created, err := a.create(ctx, tx, profile, hash)
		if err != nil {
			return nil, err
		}
		return a.signIn(ctx, tx, created, profile.Email)
	})
}

// Login signs in by user name or e-mail address.
func (a *Accounts) Login(ctx context.Context, viewer *access.Viewer, login, password string) (*SignIn, error) {
	key := nameKey(login)
	forgive, err := a.throttle.guess(ctx, "login "+key, viewer.Address)
	if err != nil {
		return nil, err
	}
	row, err := a.db.Client.User.Query().Where(user.Or(user.UserNameKey(key), user.EmailKey(key))).Only(ctx)
	if ent.IsNotFound(err) {
		row = &ent.User{}
	} else if err != nil {
		return nil, err
	}
	if right, err := a.hasher.matches(ctx, row.PasswordHash, password); err != nil {
		return nil, err
	} else if !right {
		return nil, errWrongLogin
	}
	forgive()
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*SignIn, error) {
		// The password may have been changed while this one was being checked.
		if same, err := tx.User.Query().Where(user.ID(row.ID), user.PasswordHash(row.PasswordHash)).Exist(ctx); err != nil {
			return nil, err
		} else if !same {
			return nil, errWrongLogin
		}
		return a.signIn(ctx, tx, userOf(row), row.Email)
	})
}

// ChangePassword ends all the viewer's sign-ins and starts a new one. An account with no password needs no current one.
func (a *Accounts) ChangePassword(ctx context.Context, viewer *access.Viewer, current, next string) (*SignIn, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	row, err := a.db.Client.User.Get(ctx, viewer.ID)
	if err != nil {
		return nil, err
	}
	if row.PasswordHash != "" {
		forgive, err := a.throttle.guess(ctx, "user "+strconv.FormatInt(row.ID, 10), viewer.Address)
		if err != nil {
			return nil, err
		}
		if right, err := a.hasher.matches(ctx, row.PasswordHash, current); err != nil {
			return nil, err
		} else if !right {
			return nil, errWrongPassword
		}
		forgive()
	}
	hash, err := a.hasher.hash(ctx, "newPassword", next)
	if err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*SignIn, error) {
		changed, err := tx.User.Update().Where(user.ID(row.ID), user.PasswordHash(row.PasswordHash)).
			SetPasswordHash(hash).Save(ctx)
		if err != nil {
			return nil, err
		} else if changed == 0 {
			return nil, errWrongPassword
		}
		if err := endSessions(ctx, tx, session.UserID(row.ID)); err != nil {
			return nil, err
		}
		return a.signIn(ctx, tx, userOf(row), row.Email)
	})
}

// SetFirstPassword gives one password to every account that has none. It is for sample data.
func (a *Accounts) SetFirstPassword(ctx context.Context, password string) error {
	hash, err := a.hasher.hash(ctx, "password", password)
	if err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return tx.User.Update().Where(user.PasswordHash("")).SetPasswordHash(hash).Exec(ctx)
	})
}

func (a *Accounts) signIn(ctx context.Context, tx *changelog.Tx, who *User, email *string) (*SignIn, error) {
	who.ownEmail = email
	issued, err := a.startSessions(ctx, tx, []int64{who.ID})
	if err != nil {
		return nil, err
	}
	return &SignIn{Token: issued[0], User: who}, nil
}
