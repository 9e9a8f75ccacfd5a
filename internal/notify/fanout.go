package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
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
		if e.Members, err = withSubgroups(ctx, tx, e.Members); err == nil {
			userIDs, next, err = nextMembers(ctx, tx, e.Members, e.Reached)
		}
	case event.GroupOwnerAssigned:
		return membersOfReassigned(ctx, tx, e)
	case event.AudienceWidened:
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
	readings := make([][]string, len(e.Names))
	for i, mention := range e.Names {
		readings[i] = text.MentionReadings(mention)
	}
	owners := map[string]int64{}
	err = database.InChunks(slices.Concat(readings...), func(names []string) error {
		rows, err := tx.User.Query().Where(user.UserNameKeyIn(names...)).Select(user.FieldUserNameKey).All(ctx)
		for _, row := range rows {
			owners[row.UserNameKey] = row.ID
		}
		return err
	})
	if len(owners) == 0 || err != nil {
		return nil, err
	}
	for _, names := range readings {
		if i := slices.IndexFunc(names, func(name string) bool { return owners[name] != 0 }); i >= 0 {
			userIDs = append(userIDs, owners[names[i]])
		}
	}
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
	known, err := namedAmong(ctx, tx, before, userIDs)
	return idset.Without(userIDs, known), next, err
}

// heirs has a notice for each reply, since each is a choice that its author may want to make again.
func (n *Notifications) heirs(
	ctx context.Context, tx *changelog.Tx, e event.Event,
) (notices []notice, next event.Place, err error) {
	if wider, err := n.isWider(ctx, tx, e); !wider || err != nil {
		return nil, next, err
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
	if len(notices) < stepSize {
		next = event.Place{}
	}
	return notices, next, err
}
