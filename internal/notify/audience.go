package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

func (n *Notifications) flatten(ctx context.Context, tx *changelog.Tx, audience event.Audience) (access.List, error) {
	return n.Door.Flatten(ctx, tx, access.Audience{ListID: audience.ListID, SetterID: audience.AuthorID})
}

// newcomers are the people and groups that a change of list lets in, and that the old one left out.
func (n *Notifications) newcomers(ctx context.Context, tx *changelog.Tx, e event.Event) (added access.List, _ error) {
	before, err := n.flatten(ctx, tx, e.Before)
	if err != nil {
		return added, err
	}
	after, err := n.flatten(ctx, tx, e.After)
	if err != nil {
		return added, err
	}
	known, err := access.NamedAmong(ctx, tx, before, after.UserIDs)
	return access.List{UserIDs: idset.Without(after.UserIDs, known), GroupIDs: idset.Without(after.GroupIDs, before.GroupIDs)}, err
}

// nextMembers gives the next of a flattened list's people, and where to go on from. Someone may come twice.
func nextMembers(
	ctx context.Context, tx *changelog.Tx, list access.List, from event.Place,
) (userIDs []int64, next event.Place, err error) {
	var conditions []string
	if from == (event.Place{}) {
		userIDs = slices.Clone(list.UserIDs)
	} else {
		conditions = append(conditions, fmt.Sprintf("group_id = %d AND user_id > %d", from.GroupID, from.ID))
	}
	if first, _ := slices.BinarySearch(list.GroupIDs, from.GroupID+1); first < len(list.GroupIDs) {
		conditions = append(conditions, "group_id IN "+database.Tuple(list.GroupIDs[first:]...))
	}
	room := stepSize
	for _, condition := range conditions {
		query := fmt.Sprintf("SELECT group_id, user_id FROM memberships WHERE %s ORDER BY 1, 2 LIMIT %d", condition, room)
		err := database.EachRow(ctx, tx.Client, query, []any{&next.GroupID, &next.ID}, func() {
			userIDs, room = append(userIDs, next.ID), room-1
		})
		if room == 0 || err != nil {
			return userIDs, next, err
		}
	}
	return userIDs, event.Place{}, nil
}
