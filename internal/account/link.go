package account

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/accountlink"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
)

// The kinds of link.
const (
	Verification = "VERIFICATION"
	Reset        = "RESET"
)

var (
	linkLifetimes = map[string]time.Duration{Verification: 48 * time.Hour, Reset: time.Hour}

	errDeadLink = fault.BadInput("token", "token is wrong, used or expired; ask for a new link")
)

// RequestVerification sends the viewer another link, unless their address is verified.
func (a *Accounts) RequestVerification(ctx context.Context, viewer *access.Viewer) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	asked, err := a.db.Client.User.Get(ctx, viewer.ID)
	if err != nil || asked.EmailVerified {
		return err
	}
	if asked.Email == nil {
		return fault.BadInput("email", "the account has no e-mail address; give one with updateProfile")
	}
	if err := a.throttle.askForLink(ctx, Verification, *asked.Email, viewer.Address); err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if same, err := tx.User.Query().Where(user.ID(asked.ID), user.Email(*asked.Email)).Exist(ctx); !same {
			return err
		}
		return a.sendLink(ctx, tx, Verification, asked.ID, *asked.Email)
	})
}

// VerifyEmail uses a Verification token. It needs no sign-in, since mail is often opened on another device.
func (a *Accounts) VerifyEmail(ctx context.Context, token string) error {
	if _, err := a.findLink(ctx, a.db.Client, Verification, token); err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		link, err := a.findLink(ctx, tx.Client, Verification, token)
		if err != nil {
			return err
		}
		_, err = tx.AccountLink.Delete().Where(accountlink.UserID(link.UserID), accountlink.Kind(Verification)).Exec(ctx)
		if err != nil {
			return err
		}
		tx.Touch(userKind.Of(link.UserID))
		return tx.User.UpdateOneID(link.UserID).SetEmailVerified(true).Exec(ctx)
	})
}

// RequestReset sends a link if an account has the address, and answers alike if none does. Earlier links stay good, so
// that a stranger who keeps asking cannot spoil the one that the owner is using.
func (a *Accounts) RequestReset(ctx context.Context, viewer *access.Viewer, typed string) error {
	email, err := cleanEmail(&typed)
	if err != nil {
		return err
	} else if email == nil {
		return fault.BadInput("email", "email is empty")
	}
	if err := a.throttle.askForLink(ctx, Reset, *email, viewer.Address); err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		row, err := tx.User.Query().Where(user.EmailKey(text.Key(*email)), user.SuspendedReasonIsNil()).Only(ctx)
		if ent.IsNotFound(err) {
			_, err = a.makeLink(ctx, tx, Reset, 0) // nobody's, but this answer too must wait for the disk
			return err
		} else if err != nil {
			return err
		}
		// The stored address, since another that merely folds to the same key may be someone else's mailbox.
		return a.sendLink(ctx, tx, Reset, row.ID, *row.Email)
	})
}

// ResetPassword uses a Reset token: it ends all the user's sign-ins, verifies their address, and signs them in.
func (a *Accounts) ResetPassword(ctx context.Context, viewer *access.Viewer, token, password string) (*SignIn, error) {
	if _, err := a.findLink(ctx, a.db.Client, Reset, token); err != nil { // before the cost of hashing
		return nil, err
	}
	hash, err := a.hasher.hash(ctx, "newPassword", password)
	if err != nil {
		return nil, err
	}
	return a.signIn(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*ent.User, error) {
		link, err := a.findLink(ctx, tx.Client, Reset, token)
		if err != nil {
			return nil, err
		}
		if err := endAccess(ctx, tx, link.UserID); err != nil {
			return nil, err
		}
		tx.Touch(userKind.Of(link.UserID))
		row, err := tx.User.UpdateOneID(link.UserID).SetPasswordHash(hash).SetEmailVerified(true).Save(ctx)
		if err != nil {
			return nil, err
		}
		return row, a.warn(ctx, tx, row, PasswordChanged)
	})
}

func (a *Accounts) sendLink(ctx context.Context, tx *changelog.Tx, kind string, userID int64, address string) error {
	token, err := a.makeLink(ctx, tx, kind, userID)
	if a.SendLink == nil || err != nil {
		return err
	}
	return a.SendLink(ctx, tx, kind, userID, address, token)
}

func (a *Accounts) makeLink(ctx context.Context, tx *changelog.Tx, kind string, userID int64) (token string, err error) {
	token = rand.Text()
	return token, tx.AccountLink.Create().SetTokenHash(a.linkHash(kind, token)).SetKind(kind).SetUserID(userID).
		SetExpireTime(time.Now().Add(linkLifetimes[kind]).Unix()).Exec(ctx)
}

// linkHash covers the kind, so that a token works only for what it was sent for.
func (a *Accounts) linkHash(kind, token string) string {
	return a.tokens.digest(kind, strings.ToUpper(strings.TrimSpace(token)))
}

func (a *Accounts) findLink(ctx context.Context, db *ent.Client, kind, token string) (*ent.AccountLink, error) {
	link, err := db.AccountLink.Query().
		Where(accountlink.TokenHash(a.linkHash(kind, token)), accountlink.ExpireTimeGT(time.Now().Unix())).Only(ctx)
	if ent.IsNotFound(err) {
		return nil, errDeadLink
	}
	return link, err
}

func voidLinks(ctx context.Context, tx *changelog.Tx, userID int64) error {
	_, err := tx.AccountLink.Delete().Where(accountlink.UserID(userID)).Exec(ctx)
	return err
}
