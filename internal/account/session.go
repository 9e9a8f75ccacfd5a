package account

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// TokenLifetime is how long a sign-in lasts.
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
		return a.startSessions(ctx, tx, userIDs)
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

// PruneSessions deletes sign-ins whose tokens have expired.
func (a *Accounts) PruneSessions(ctx context.Context) error {
	for {
		expired, err := a.db.Client.Session.Query().Where(session.ExpireTimeLT(time.Now().Unix())).
			Limit(database.ChunkSize).IDs(ctx)
		if len(expired) == 0 || err != nil {
			return err
		}
		err = a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
			return endSessions(ctx, tx, session.IDIn(expired...))
		})
		if err != nil {
			return err
		}
	}
}

func (a *Accounts) startSessions(ctx context.Context, tx *changelog.Tx, userIDs []int64) ([]string, error) {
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
	return issued, database.InChunks(claims, func(chunk []tokenClaim) error {
		return tx.Session.MapCreateBulk(chunk, func(create *ent.SessionCreate, i int) {
			create.SetID(chunk[i].sessionID).SetUserID(chunk[i].userID).SetExpireTime(chunk[i].expireTime.Unix())
		}).Exec(ctx)
	})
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
