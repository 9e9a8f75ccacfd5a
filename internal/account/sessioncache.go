package account

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/internal/access"
)

// sessionRecord is what is cached of a sign-in. One that has ended has the zero value, which expired long ago.
type sessionRecord struct{ UserID, ExpireTime int64 }

// SignInLasts reports whether the viewer's sign-in has neither ended nor expired. Pass the barrier first, so that an
// ended one is known.
func (a *Accounts) SignInLasts(ctx context.Context, viewer *access.Viewer) (bool, error) {
	found, err := a.sessions.LatestOne(ctx, viewer.SessionID)
	if err != nil {
		return false, err
	}
	return found.UserID == viewer.ID && time.Now().Unix() < found.ExpireTime, nil
}

func loadSessions(ctx context.Context, db *ent.Client, ids []int64) (map[int64]sessionRecord, error) {
	rows, err := db.Session.Query().Where(session.IDIn(ids...)).All(ctx)
	records := make(map[int64]sessionRecord, len(rows))
	for _, row := range rows {
		records[row.ID] = sessionRecord{UserID: row.UserID, ExpireTime: row.ExpireTime}
	}
	return records, err
}
