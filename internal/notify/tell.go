package notify

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/notification"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
)

// quotedLength is how many characters of a removed tweet its author is shown.
const quotedLength = 100

// Tell gives a person the administrators' decision, and does not say whose it was.
func (n *Notifications) Tell(ctx context.Context, tx *changelog.Tx, told account.Notice) error {
	kind := event.Kind(told.Kind)
	line := word(tx, told.UserID, kind).SetText(told.Text)
	switch {
	case told.UserID == everyone:
	case kind == event.Suspended, kind == event.SuspensionLifted:
		return line.Exec(ctx)
	case kind == event.TweetRemoved:
		quoted, err := n.quoteOwn(ctx, tx, told.UserID, told.TweetID)
		if err != nil {
			return err
		}
		return line.SetTitle(quoted).Exec(ctx)
	case isOutcome(kind):
		// The same outcome about the same person takes the place of the last.
		_, err := tx.Notification.Delete().Where(notification.UserID(told.UserID), notification.TweetID(0),
			notification.Kind(told.Kind), notification.Subject(told.ReportedID)).Exec(ctx)
		if err != nil {
			return err
		}
		return line.SetSubject(told.ReportedID).Exec(ctx)
	}
	return fmt.Errorf("notify: user %d cannot be told %q", told.UserID, kind)
}

func isOutcome(kind event.Kind) bool {
	return kind == event.ReportUpheld || kind == event.ReportDismissed
}

// nameReported fills in whom the outcomes on a page are about.
func (n *Notifications) nameReported(ctx context.Context, page []*Notification) error {
	var outcomes []*Notification
	var ids []int64
	for _, shown := range page {
		if shown.line.ReportedID != 0 {
			outcomes, ids = append(outcomes, shown), append(ids, shown.line.ReportedID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	users, err := n.Accounts.ByID(ctx, ids...)
	for i, reported := range users {
		outcomes[i].ReportedUser = reported
	}
	return err
}

// quoteOwn gives an author the start of their own tweet or, if it has only images, the time of its posting.
func (n *Notifications) quoteOwn(ctx context.Context, tx *changelog.Tx, authorID int64, id uuid.UUID) (string, error) {
	own, err := n.Door.Judge(cache.Within(tx), &access.Viewer{ID: authorID}).AdmitIDs(ctx, []uuid.UUID{id})
	if err != nil || own[0] == nil {
		return "", err
	}
	words := strings.Join(strings.Fields(cmp.Or(text.OrEmpty(own[0].Title), own[0].Content)), " ")
	if text.IsBlank(words) {
		return time.Unix(own[0].CreateTime, 0).UTC().Format("2006-01-02 15:04 MST"), nil
	}
	return text.Excerpt(words, quotedLength), nil
}
