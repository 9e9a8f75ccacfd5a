package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// fanOut finds the next recipients of an event that may have many. The place to go on from is zero at the end.
func (n *Notifications) fanOut(
	ctx context.Context, tx *changelog.Tx, e event.Event,
) (notices []notice, next event.Place, err error) {
	var userIDs []int64
	switch e.Kind {
	case event.Mention:
		userIDs, err = mentioned(ctx, tx, e)
	case event.NewFootprint:
		const followers = "SELECT /*+ INDEX(follows follow_followee_id) */ id, follower_id FROM follows WHERE followee_id = "
		next, err = eachInStep(ctx, tx, e, fmt.Sprint(followers, e.ActorID),
			func(_, followerID int64) { userIDs = append(userIDs, followerID) })
	case event.ViewGranted, event.EditGranted:
		userIDs, next, err = n.newlyNamed(ctx, tx, e)
	case event.AddedToGroup:
		if e.Members, err = access.WithSubgroups(ctx, tx, e.Members); err == nil {
			userIDs, next, err = nextMembers(ctx, tx, e.Members, e.Reached)
		}
	case event.GroupOwnerAssigned:
		return membersOfReassigned(ctx, tx, e)
	case event.AudienceWidened, event.EditorAdded, event.AudienceKept, event.ReplyDetached:
		return n.heirs(ctx, tx, e)
	case event.Announcement:
		next, err = n.mailAnnouncement(ctx, tx, e)
	}
	for _, id := range userIDs {
		notices = append(notices, noticeOf(e, id))
	}
	return notices, next, err
}

// eachInStep visits the next rows of a query for an id and a user, which ends in a condition.
func eachInStep(
	ctx context.Context, tx *changelog.Tx, e event.Event, query string, visit func(id, userID int64),
) (next event.Place, err error) {
	var userID int64
	rows := 0
	query += fmt.Sprintf(" AND id > %d ORDER BY 1 LIMIT %d", e.Reached.ID, stepSize)
	err = database.EachRow(ctx, tx.Client, query, []any{&next.ID, &userID}, func() {
		rows++
		visit(next.ID, userID)
	})
	if rows < stepSize {
		next = event.Place{}
	}
	return next, err
}

// mentioned leaves out the author of the tweet's parent, who hears of the reply in any case.
func mentioned(ctx context.Context, tx *changelog.Tx, e event.Event) (userIDs []int64, err error) {
	owners, err := account.OwnersOf(ctx, tx.Client, e.Names)
	if err != nil {
		return nil, err
	}
	userIDs = slices.Concat(e.Members.UserIDs, owners.Of(e.Names).IDs())
	answered, err := database.IDs(ctx, tx.Client,
		fmt.Sprint("SELECT p.author_id FROM tweets t JOIN tweets p ON p.id = t.parent_id WHERE t.id = ", e.TweetSeq))
	return idset.Without(userIDs, answered), err
}

func (n *Notifications) newlyNamed(ctx context.Context, tx *changelog.Tx, e event.Event) ([]int64, event.Place, error) {
	before, err := n.flatten(ctx, tx, e.Before)
	if err != nil {
		return nil, event.Place{}, err
	}
	added, err := n.flatten(ctx, tx, e.After)
	if err != nil {
		return nil, event.Place{}, err
	}
	added.GroupIDs = idset.Without(added.GroupIDs, before.GroupIDs)
	userIDs, next, err := nextMembers(ctx, tx, added, e.Reached)
	if err != nil {
		return nil, next, err
	}
	known, err := access.NamedAmong(ctx, tx, before, userIDs)
	return idset.Without(userIDs, known), next, err
}

// heirs has a notice for each reply, since each is a choice that its author may want to make again.
func (n *Notifications) heirs(
	ctx context.Context, tx *changelog.Tx, e event.Event,
) (notices []notice, next event.Place, err error) {
	var onlyNewEditor int64
	if e.After.ListID != 0 {
		added, err := n.newcomers(ctx, tx, e)
		if len(added.UserIDs)+len(added.GroupIDs) == 0 || err != nil {
			return nil, next, err
		}
		if e.Kind == event.EditorAdded && len(added.UserIDs) == 1 && len(added.GroupIDs) == 0 {
			onlyNewEditor = added.UserIDs[0]
		}
	}
	condition := fmt.Sprintf("view_source_id = %d AND id <= %d", e.TweetSeq, e.LastSeq)
	if e.Heirs != nil {
		condition = "id IN " + database.Tuple(e.Heirs...)
	}
	// A thread's index is in the order of time. In any other, each step would sort all of it.
	if from := e.Reached; from != (event.Place{}) {
		condition += fmt.Sprintf(" AND create_time >= %d AND (create_time > %[1]d OR id > %d)", from.Time, from.ID)
	}
	var authorID int64
	query := fmt.Sprintf("SELECT create_time, id, author_id FROM tweets WHERE %s ORDER BY 1, 2 LIMIT %d", condition, stepSize)
	err = database.EachRow(ctx, tx.Client, query, []any{&next.Time, &next.ID, &authorID}, func() {
		told := noticeOf(e, authorID)
		told.tweetSeq = next.ID
		notices = append(notices, told)
	})
	if len(notices) < stepSize || len(notices) == len(e.Heirs) {
		next = event.Place{}
	}
	return slices.DeleteFunc(notices, func(told notice) bool { return told.userID == onlyNewEditor }), next, err
}
