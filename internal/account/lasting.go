package account

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/internal/access"
)

// SignInLasts reports whether the viewer's sign-in has neither ended nor expired. It is for requests that carry no
// token to say when that is.
func (a *Accounts) SignInLasts(ctx context.Context, viewer *access.Viewer) (bool, error) {
	return a.db.Client.Session.Query().
		Where(session.ID(viewer.SessionID), session.UserID(viewer.ID), session.ExpireTimeGT(time.Now().Unix())).
		Exist(ctx)
}
