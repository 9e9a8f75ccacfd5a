package notify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/foldedactor"
	"github.com/pharos-server/pharos/ent/notification"
	"github.com/pharos-server/pharos/ent/pendingevent"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/readmark"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Retention is how long a notification is kept after it last grew.
const Retention = 90 * 24 * time.Hour

// Prune deletes old notifications.
func (n *Notifications) Prune(ctx context.Context) (err error) {
	for more := true; more && err == nil; {
		more, err = changelog.WriteFor(ctx, n.Log, func(ctx context.Context, tx *changelog.Tx) (bool, error) {
			// Ids follow time closely enough to need no index on it.
			oldest, err := tx.Notification.Query().Order(notification.ByID()).Limit(database.ChunkSize).All(ctx)
			if err != nil {
				return false, err
			}
			cutOff := tx.Now - int64(Retention.Seconds())
			old := slices.DeleteFunc(oldest, func(row *ent.Notification) bool { return row.CreateTime >= cutOff })
			return len(old) > 0, remove(ctx, tx, old)
		})
	}
	return err
}

// Erase deletes some of what a person was told, and of what others were told about them.
func (n *Notifications) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	if _, err := tx.PendingEvent.Delete().Where(pendingevent.ActorID(userID)).Exec(ctx); err != nil {
		return false, err
	}
	for _, theirs := range []predicate.Notification{notification.UserID(userID), notification.ActorID(userID)} {
		lines, err := tx.Notification.Query().Where(theirs).Limit(database.ChunkSize).All(ctx)
		if err != nil {
			return false, err
		}
		if len(lines) > 0 {
			return true, remove(ctx, tx, lines)
		}
	}
	if more, err := unfold(ctx, tx, userID); more || err != nil {
		return more, err
	}
	tx.Touch(marksKind.Of(userID))
	_, err = tx.ReadMark.Delete().Where(readmark.ID(userID)).Exec(ctx)
	return false, err
}

// remove deletes lines, unless the people folded into them are too many for one write: then it deletes some of those.
func remove(ctx context.Context, tx *changelog.Tx, lines []*ent.Notification) error {
	ids := make([]int64, len(lines))
	for i, row := range lines {
		ids[i] = row.ID
		tx.Touch(event.InboxTopic(row.UserID))
	}
	if len(ids) == 0 {
		return nil
	}
	actors, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT a.id FROM notifications n JOIN folded_actors a "+
		"ON a.tweet_id = n.tweet_id AND a.kind = n.kind WHERE n.id IN %s LIMIT %d", database.Tuple(ids...), database.ChunkSize))
	if err != nil {
		return err
	}
	_, err = tx.FoldedActor.Delete().Where(foldedactor.IDIn(actors...)).Exec(ctx)
	if len(actors) == database.ChunkSize || err != nil {
		return err
	}
	_, err = tx.Notification.Delete().Where(notification.IDIn(ids...)).Exec(ctx)
	return err
}

// unfold takes a person out of some of the folded lines that count them.
func unfold(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	const linesPerWrite = 100 // each takes statements of its own
	deeds, err := tx.FoldedActor.Query().Where(foldedactor.ActorID(userID)).Limit(linesPerWrite).All(ctx)
	if len(deeds) == 0 || err != nil {
		return false, err
	}
	ids, notices := make([]int64, len(deeds)), make([]notice, len(deeds))
	for i, deed := range deeds {
		ids[i], notices[i].lineKey = deed.ID, lineKey{userID: deed.UserID, tweetSeq: deed.TweetID, kind: event.Kind(deed.Kind)}
	}
	stored, err := storedLines(ctx, tx, notices)
	if err != nil {
		return false, err
	}
	lines := slices.Collect(maps.Values(stored))
	if err := leaveOut(ctx, tx.Client, lines, []int64{userID}); err != nil {
		return false, err
	}
	for _, row := range lines {
		if tx.Touch(event.InboxTopic(row.UserID)); len(row.LatestActors) == 0 {
			err = tx.Notification.DeleteOneID(row.ID).Exec(ctx)
		} else {
			err = tx.Notification.UpdateOneID(row.ID).SetLatestActors(row.LatestActors).SetActorCount(row.ActorCount).Exec(ctx)
		}
		if err != nil {
			return false, err
		}
	}
	_, err = tx.FoldedActor.Delete().Where(foldedactor.IDIn(ids...)).Exec(ctx)
	return true, err
}
