package account

import (
	"context"
	"strconv"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

var errWrongLogin = fault.Unauthenticated("the login or the password is wrong")

func errWrongPassword(field string) error { return fault.BadInput(field, "%s is wrong", field) }

// SignIn is new tokens and their user.
type SignIn struct {
	Token        string
	RefreshToken string
	User         *User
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
	return a.signIn(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*ent.User, error) {
		created, err := a.create(ctx, tx, profile, hash)
		if err != nil {
			return nil, err
		}
		if err := a.sendLink(ctx, tx, Verification, created.ID, *profile.Email); err != nil {
			return nil, err
		}
		return tx.User.Get(ctx, created.ID)
	})
}

// Login signs in by user name or e-mail address.
func (a *Accounts) Login(ctx context.Context, viewer *access.Viewer, login, password string) (*SignIn, error) {
	key := nameKey(login)
	forgive, err := a.throttle.guess(ctx, "login "+key, viewer.Address)
	if err != nil {
		return nil, err
	}
	row, err := a.db.Client.User.Query().Where(hasLogin(key)).Only(ctx)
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
	return a.signIn(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*ent.User, error) {
		return withSamePassword(ctx, tx, row, errWrongLogin)
	})
}

// withSamePassword reads a user afresh, since their password may have been changed while it was being checked.
func withSamePassword(ctx context.Context, tx *changelog.Tx, checked *ent.User, refusal error) (*ent.User, error) {
	row, err := tx.User.Get(ctx, checked.ID)
	if err == nil && row.PasswordHash != checked.PasswordHash {
		return nil, refusal
	}
	return row, err
}

// confirm has the viewer prove who they are before a grave step. An account with no password needs none.
func (a *Accounts) confirm(ctx context.Context, viewer *access.Viewer, field, password string) (*ent.User, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	row, err := a.db.Client.User.Get(ctx, viewer.ID)
	if err != nil || row.PasswordHash == "" {
		return row, err
	}
	forgive, err := a.throttle.guess(ctx, "user "+strconv.FormatInt(row.ID, 10), viewer.Address)
	if err != nil {
		return nil, err
	}
	if right, err := a.hasher.matches(ctx, row.PasswordHash, password); err != nil {
		return nil, err
	} else if !right {
		return nil, errWrongPassword(field)
	}
	forgive()
	return row, nil
}

// ChangePassword ends all the viewer's sign-ins and starts a new one. An account with no password needs no current one.
func (a *Accounts) ChangePassword(ctx context.Context, viewer *access.Viewer, current, next string) (*SignIn, error) {
	const field = "currentPassword"
	checked, err := a.confirm(ctx, viewer, field, current)
	if err != nil {
		return nil, err
	}
	hash, err := a.hasher.hash(ctx, "newPassword", next)
	if err != nil {
		return nil, err
	}
	mayWarn := a.mayWarn(ctx, checked)
	return a.signIn(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*ent.User, error) {
		row, err := withSamePassword(ctx, tx, checked, errWrongPassword(field))
		if err != nil {
			return nil, err
		}
		if err := endAccess(ctx, tx, row.ID); err != nil {
			return nil, err
		}
		if mayWarn {
			if err := a.warn(ctx, tx, row, PasswordChanged); err != nil {
				return nil, err
			}
		}
		return row.Update().SetPasswordHash(hash).Save(ctx)
	})
}

// SetFirstPassword gives one password to every account that has none. It is for sample data.
func (a *Accounts) SetFirstPassword(ctx context.Context, password string) error {
	hash, err := a.hasher.hash(ctx, "password", password)
	if err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return tx.User.Update().Where(user.PasswordHash(""), user.Deleted(false)).SetPasswordHash(hash).Exec(ctx)
	})
}

// signIn runs a write, and within it signs in the user whom it gives.
func (a *Accounts) signIn(
	ctx context.Context, viewer *access.Viewer, write func(context.Context, *changelog.Tx) (*ent.User, error),
) (*SignIn, error) {
	userAgent, refresh := userAgentOf(ctx), newRefreshToken()
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*SignIn, error) {
		row, err := write(ctx, tx)
		if err != nil {
			return nil, err
		}
		if err := makeRoomForSession(ctx, tx, row.ID); err != nil {
			return nil, err
		}
		issued, err := a.startSessions(ctx, tx, []int64{row.ID}, func(create *ent.SessionCreate) {
			create.SetFamilyHash(a.tokens.familyHash(refresh)).SetRefreshHash(a.tokens.refreshHash(refresh)).
				SetEndTime(tx.Now + refreshLifetimeSeconds).SetAddress(viewer.Address).SetUserAgent(userAgent)
		})
		if err != nil {
			return nil, err
		}
		return &SignIn{Token: issued[0], RefreshToken: refresh.String(), User: ownUser(row)}, nil
	})
}

// ownUser is userOf for the answer to a sign-in.
func ownUser(row *ent.User) *User {
	own := userOf(row)
	own.own = &Contact{Email: row.Email, Verified: &row.EmailVerified}
	return own
}
