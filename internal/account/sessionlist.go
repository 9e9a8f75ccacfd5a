package account

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/session"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

const (
	// maxSessions is the most sign-ins that a person has. One more ends the one that was refreshed longest ago.
	maxSessions = 1000
	// maxUserAgentBytes fits the column.
	maxUserAgentBytes = 255
)

// Session is a sign-in as its owner sees it.
type Session struct {
	ID                                  int64
	IsCurrent                           bool
	Address, UserAgent                  *string
	CreateTime, RefreshTime, ExpireTime int64
}

type userAgentKey struct{}

// WithUserAgent says what a sign-in that the request starts is to be listed as.
func WithUserAgent(ctx context.Context, userAgent string) context.Context {
	return context.WithValue(ctx, userAgentKey{}, userAgent)
}

func userAgentOf(ctx context.Context) string {
	sent, _ := ctx.Value(userAgentKey{}).(string)
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return -1
		}
		return r
	}, strings.ToValidUTF8(sent[:min(len(sent), maxUserAgentBytes)], ""))
}

// Sessions pages the viewer's sign-ins, the latest first.
func (a *Accounts) Sessions(ctx context.Context, viewer *access.Viewer, request paging.Request) (*paging.Page[*Session], error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	list, err := a.cursors.List(fmt.Sprint("sign-ins ", viewer.ID), request)
	if err != nil {
		return nil, err
	}
	query := a.db.Client.Session.Query().Where(session.UserID(viewer.ID), session.EndTimeGT(time.Now().Unix()))
	if at := list.After; at != nil {
		query.Where(session.Or(session.CreateTimeLT(at[0]), session.And(session.CreateTime(at[0]), session.IDGT(at[1]))))
	}
	rows, err := query.Order(session.ByCreateTime(sql.OrderDesc()), session.ByID()).Limit(list.Limit + 1).All(ctx)
	if err != nil {
		return nil, err
	}
	sessions := make([]*Session, len(rows))
	for i, row := range rows {
		sessions[i] = sessionOf(row, viewer)
	}
	return paging.Cut(list, sessions, func(last *Session) []int64 { return []int64{last.CreateTime, last.ID} }), nil
}

func sessionOf(row *ent.Session, viewer *access.Viewer) *Session {
	known := func(value string) *string {
		if value == "" {
			return nil
		}
		return &value
	}
	return &Session{
		ID: row.ID, IsCurrent: row.ID == viewer.SessionID, Address: known(row.Address), UserAgent: known(row.UserAgent),
		CreateTime: row.CreateTime, RefreshTime: row.RefreshTime, ExpireTime: row.EndTime,
	}
}

// EndSession ends one of the viewer's sign-ins. Any other id changes nothing.
func (a *Accounts) EndSession(ctx context.Context, viewer *access.Viewer, id int64) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	return a.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		return endSessions(ctx, tx, session.And(session.ID(id), session.UserID(viewer.ID)))
	})
}

func makeRoomForSession(ctx context.Context, tx *changelog.Tx, userID int64) error {
	stalest, err := tx.Session.Query().Where(session.UserID(userID)).Order(session.ByRefreshTime(sql.OrderDesc())).
		Offset(maxSessions - 1).Limit(database.ChunkSize).IDs(ctx)
	if len(stalest) == 0 || err != nil {
		return err
	}
	return endSessions(ctx, tx, session.IDIn(stalest...))
}
