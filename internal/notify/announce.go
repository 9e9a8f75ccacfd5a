package notify

import (
	"cmp"
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
)

const maxTitleLength, maxTextLength = 255, 5000

// Announce lets an administrator tell everyone something. It is one row, which every inbox merges in.
func (n *Notifications) Announce(ctx context.Context, viewer *access.Viewer, title, body string) (*Notification, error) {
	if err := n.Accounts.RequireAdmin(ctx, viewer, "make announcements"); err != nil {
		return nil, err
	}
	title, titleErr := text.Line("title", title, maxTitleLength)
	body, bodyErr := text.Body("text", body, maxTextLength)
	if err := cmp.Or(titleErr, bodyErr, requireText("title", title), requireText("text", body)); err != nil {
		return nil, err
	}
	row, err := changelog.WriteFor(ctx, n.Log, func(ctx context.Context, tx *changelog.Tx) (*ent.Notification, error) {
		if err := audit.Record(ctx, tx, audit.Act{Action: audit.Announced, ActorID: viewer.ID, Reason: &title}); err != nil {
			return nil, err
		}
		row, err := word(tx, everyone, event.Announcement).SetTitle(title).SetText(body).Save(ctx)
		if n.Mail == nil || err != nil {
			return row, err
		}
		return row, n.Events.Raise(tx, event.Event{Kind: event.Announcement, ActorID: viewer.ID, Subject: row.ID})
	})
	if err != nil {
		return nil, err
	}
	made := &Notification{line: new(n.lineOf(row))}
	return made, n.present(ctx, viewer, []*Notification{made})
}

// word begins a line from the administrators, which is never a repeat of another.
func word(tx *changelog.Tx, userID int64, kind event.Kind) *ent.NotificationCreate {
	tx.Touch(event.InboxTopic(userID))
	return tx.Notification.Create().SetUserID(userID).SetTweetID(0).SetKind(string(kind)).SetSubject(tx.NextOrder()).
		SetActorID(0).SetCreateTime(tx.Now)
}

func requireText(field, value string) error {
	if text.IsBlank(value) {
		return fault.BadInput(field, "%s is empty", field)
	}
	return nil
}

func (n *Notifications) mailAnnouncement(ctx context.Context, tx *changelog.Tx, e event.Event) (next event.Place, err error) {
	row, err := tx.Notification.Get(ctx, e.Subject)
	if n.Mail == nil || err != nil {
		return next, ent.MaskNotFound(err)
	}
	var letters []event.Letter
	next, err = eachInStep(ctx, tx, e, "SELECT id, id FROM users WHERE TRUE", func(_, userID int64) {
		letters = append(letters, event.Letter{Kind: row.Kind, UserID: userID, Title: row.Title, Text: row.Text})
	})
	if len(letters) == 0 || err != nil {
		return next, err
	}
	return next, n.Mail(ctx, tx, letters)
}
