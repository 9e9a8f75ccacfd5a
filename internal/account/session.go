package account

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/accountlink"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// TokenLifetime is how long an access token lasts.
const TokenLifetime = 24 * time.Hour

var sessionKind = changelog.NewKind("session")

// Authenticate gives the viewer that a token names. Pass the barrier first, so that an ended sign-in is known.
func (a *Accounts) Authenticate(ctx context.Context, token string) (*access.Viewer, error) {
	claim, err := a.tokens.read(token)
	if err != nil {
		return nil, err
	}
	viewer := &access.Viewer{ID: claim.userID, SessionID: claim.sessionID}
	if lasts, err := a.SignInLasts(ctx, viewer); err != nil {
		return nil, err
	} else if !lasts {
		return nil, fault.Unauthenticated("this sign-in has ended; sign in again")
	}
	return viewer, nil
}

// IssueTokens signs users in without a password. It is for the operator, and checks no caller.
func (a *Accounts) IssueTokens(ctx context.Context, userIDs []int64) ([]string, error) {
	return changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) ([]string, error) {
		if err := a.Require(ctx, tx, "USER_ID", userIDs); err != nil {
			return nil, err
		}
		return a.startSessions(ctx, tx, userIDs, func(*ent.SessionCreate) {})
	})
}

// SignOut ends the sign-in that the viewer is using, or all of theirs.
func (a *Accounts) SignOut(ctx context.Context, viewer *access.Viewer, everywhere bool) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	which := session.ID(viewer.SessionID)
	if everywhere {
		which = session.UserID(viewer.ID)
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error { return endSessions(ctx, tx, which) })
}

// PruneSessions deletes sign-ins and links that have expired.
func (a *Accounts) PruneSessions(ctx context.Context) error {
	for {
		now := time.Now().Unix()
		sessions, err := a.db.Client.Session.Query().Where(session.EndTimeLT(now)).Limit(database.ChunkSize).IDs(ctx)
		if err != nil {
			return err
		}
		links, err := a.db.Client.AccountLink.Query().Where(accountlink.ExpireTimeLT(now)).Limit(database.ChunkSize).IDs(ctx)
		if len(sessions)+len(links) == 0 || err != nil {
			return err
		}
		err = a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
			if _, err := tx.AccountLink.Delete().Where(accountlink.IDIn(links...)).Exec(ctx); err != nil {
				return err
			}
			return endSessions(ctx, tx, session.IDIn(sessions...))
		})
		if err != nil {
			return err
		}
	}
}

// startSessions is the only way in, so it is where a suspended or deleted account is stopped.
func (a *Accounts) startSessions(
	ctx context.Context, tx *changelog.Tx, userIDs []int64, describe func(*ent.SessionCreate),
) ([]string, error) {
	claims := make([]tokenClaim, len(userIDs))
	issued := make([]string, len(userIDs))
	for i, id := range userIDs {
		claims[i] = tokenClaim{userID: id, sessionID: 1 + rand.Int64N(ident.Max), expireTime: time.Now().Add(TokenLifetime)}
		tx.Touch(sessionKind.Of(claims[i].sessionID))
		var err error
		if issued[i], err = a.tokens.sign(claims[i]); err != nil {
			return nil, err
		}
	}
	if err := requireActive(ctx, tx, userIDs...); err != nil {
		return nil, err
	}
	return issued, database.InChunks(claims, func(chunk []tokenClaim) error {
		return tx.Session.MapCreateBulk(chunk, func(create *ent.SessionCreate, i int) {
			expiry := chunk[i].expireTime.Unix()
			describe(create.SetID(chunk[i].sessionID).SetUserID(chunk[i].userID).
				SetExpireTime(expiry).SetEndTime(expiry).SetCreateTime(tx.Now).SetRefreshTime(tx.Now))
		}).Exec(ctx)
	})
}

// endAccess ends a user's sign-ins and voids their links.
func endAccess(ctx context.Context, tx *changelog.Tx, userID int64) error {
	if err := voidLinks(ctx, tx, userID); err != nil {
		return err
	}
	return endSessions(ctx, tx, session.UserID(userID))
}

func endSessions(ctx context.Context, tx *changelog.Tx, which predicate.Session) error {
	ids, err := tx.Session.Query().Where(which).IDs(ctx)
	if err != nil {
		return err
	}
	for _, id := range ids {
		tx.Touch(sessionKind.Of(id))
	}
	_, err = tx.Session.Delete().Where(which).Exec(ctx)
	return err
}
