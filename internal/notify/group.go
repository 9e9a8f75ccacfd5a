package notify

import (
	"context"

	"github.com/pharos-server/pharos/ent/notification"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// membersOfReassigned has notices for the next members of a group that an administrator gave a new owner. They have no
// actor, so that no mute hides them, and they replace those of an earlier time.
func membersOfReassigned(ctx context.Context, tx *changelog.Tx, e event.Event) (notices []notice, next event.Place, err error) {
	within, err := access.WithSubgroups(ctx, tx, access.List{GroupIDs: []int64{e.Subject}})
	if err != nil {
		return nil, next, err
	}
	userIDs, next, err := nextMembers(ctx, tx, within, e.Reached)
	if err != nil {
		return nil, next, err
	}
	earlier, err := tx.Notification.Query().Where(
		notification.UserIDIn(userIDs...), notification.TweetID(0), notification.Kind(string(e.Kind)),
		notification.Subject(e.Subject), notification.CreateTimeLT(e.Time)).All(ctx)
	if err != nil {
		return nil, next, err
	}
	e.ActorID = 0
	for _, id := range userIDs {
		notices = append(notices, noticeOf(e, id))
	}
	return notices, next, remove(ctx, tx, earlier)
}
