package account

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	// refreshLifetimeSeconds is how long a sign-in lasts without being refreshed.
	refreshLifetimeSeconds = 90 * 24 * 3600
	// refreshGraceSeconds is how long the token just replaced still works, for a retry or a second tab.
	refreshGraceSeconds = 30
	// refreshPartLength is that of rand.Text, which holds 130 bits.
	refreshPartLength = 26
)

var errRefreshEnded = fault.Unauthenticated("the refresh token is not valid, or its sign-in has ended; sign in again")

// refreshToken has a family, which is the same throughout a sign-in, and a turn, which changes with each use. So one
// row recognises every token that it ever had, and only someone who has held one can end it by reuse.
type refreshToken struct{ family, turn string }

func newRefreshToken() refreshToken {
	return refreshToken{family: rand.Text()[:refreshPartLength], turn: rand.Text()[:refreshPartLength]}
}

func (r refreshToken) String() string { return r.family + "." + r.turn }

// parseRefreshToken refuses a token that was cut short, which must not count as reuse.
func parseRefreshToken(typed string) (r refreshToken, ok bool) {
	r.family, r.turn, _ = strings.Cut(strings.TrimSpace(typed), ".")
	return r, len(r.family) == refreshPartLength && len(r.turn) == refreshPartLength
}

func (t *tokens) familyHash(r refreshToken) string  { return t.digest("refresh family", r.family) }
func (t *tokens) refreshHash(r refreshToken) string { return t.digest("refresh token", r.String()) }

// successor is derived rather than random, so that a retry gets the same one without its being stored.
func (t *tokens) successor(r refreshToken) refreshToken {
	return refreshToken{family: r.family, turn: t.digest("refresh successor", r.String())[:refreshPartLength]}
}

// Refresh trades a refresh token for new tokens. An older one shows that two parties hold the sign-in, and ends it.
func (a *Accounts) Refresh(ctx context.Context, viewer *access.Viewer, token string) (*SignIn, error) {
	given, wellFormed := parseRefreshToken(token)
	if !wellFormed {
		return nil, errRefreshEnded
	}
	lasting := session.And(session.FamilyHash(a.tokens.familyHash(given)), session.EndTimeGT(time.Now().Unix()))
	// A stranger's guess need not take the write lock.
	if known, err := a.db.Client.Session.Query().Where(lasting).Exist(ctx); err != nil {
		return nil, err
	} else if !known {
		return nil, errRefreshEnded
	}
	renewed, err := changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (*SignIn, error) {
		row, err := tx.Session.Query().Where(lasting).WithUser().Only(ctx)
		if err != nil {
			return nil, ent.MaskNotFound(err)
		}
		return a.rotate(ctx, tx, row, given, viewer.Address)
	})
	if renewed == nil && err == nil {
		return nil, errRefreshEnded
	}
	return renewed, err
}

// rotate gives nil and no error when it ends the sign-in, since an error would undo that.
func (a *Accounts) rotate(
	ctx context.Context, tx *changelog.Tx, row *ent.Session, given refreshToken, address string,
) (*SignIn, error) {
	next := a.tokens.successor(given)
	claim := tokenClaim{userID: row.UserID, sessionID: row.ID, expireTime: time.Now().Add(TokenLifetime)}
	update := row.Update().SetExpireTime(claim.expireTime.Unix()).SetAddress(address)
	switch {
	case row.RefreshHash == a.tokens.refreshHash(given):
		update.SetRefreshHash(a.tokens.refreshHash(next)).SetRefreshTime(tx.Now).SetEndTime(tx.Now + refreshLifetimeSeconds)
	case row.RefreshHash != a.tokens.refreshHash(next) || tx.Now > row.RefreshTime+refreshGraceSeconds:
		return nil, endSessions(ctx, tx, session.ID(row.ID))
	}
	tx.Touch(sessionKind.Of(row.ID))
	signed, err := a.tokens.sign(claim)
	if err != nil {
		return nil, err
	}
	return &SignIn{Token: signed, RefreshToken: next.String(), User: ownUser(row.Edges.User)}, update.Exec(ctx)
}
