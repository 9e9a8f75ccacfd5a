package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// viewersAmong is the sorted set of these users that are in a tweet's audience. The door judges one person at a time,
// which is too slow for a fan-out. This only chooses who gets a row: the door decides what is shown.
func (n *Notifications) viewersAmong(
	ctx context.Context, tx *changelog.Tx, record *access.Record, userIDs []int64,
) ([]int64, error) {
	sources, err := n.Door.Sources(ctx, cache.Within(tx), access.View, []*access.Record{record})
	if err != nil || sources[0] == nil {
		return nil, err
	}
	audience := event.Audience{ListID: sources[0].Settings[access.View].List, AuthorID: sources[0].AuthorID}
	if audience.ListID == 0 {
		return idset.Of(userIDs), nil
	}
	list, err := n.flatten(ctx, tx, audience)
	if err != nil {
		return nil, err
	}
	return namedAmong(ctx, tx, list, userIDs)
}

// flatten gives an audience's list, with its author and with every group that its groups hold.
func (n *Notifications) flatten(ctx context.Context, tx *changelog.Tx, audience event.Audience) (access.List, error) {
	if audience.ListID == 0 {
		return access.List{}, nil
	}
	list, err := n.Door.Lists.Get(ctx, cache.Within(tx), audience.ListID)
	if err != nil {
		return list, err
	}
	if audience.AuthorID != 0 {
		list.UserIDs = idset.Of(append(list.UserIDs, audience.AuthorID))
	}
	return withSubgroups(ctx, tx, list)
}

func withSubgroups(ctx context.Context, tx *changelog.Tx, list access.List) (_ access.List, err error) {
	if len(list.GroupIDs) > 0 {
		list.GroupIDs, err = access.WalkNestings(ctx, tx.Client, list.GroupIDs, access.Down)
	}
	return list, err
}

// namedAmong is the sorted set of these users that a flattened list names, or that are in a group of it.
func namedAmong(ctx context.Context, tx *changelog.Tx, list access.List, userIDs []int64) ([]int64, error) {
	named := slices.DeleteFunc(slices.Clone(userIDs), func(id int64) bool { return !idset.Has(list.UserIDs, id) })
	if len(list.GroupIDs) == 0 || len(named) == len(userIDs) {
		return idset.Of(named), nil
	}
	// Every pair of a user and a group would be looked up. Adding zero has each user's own groups read instead.
	const fewGroups = 20
	groupID := "group_id"
	if len(list.GroupIDs) > fewGroups {
		groupID += " + 0"
	}
	members, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT DISTINCT user_id FROM memberships "+
		"WHERE user_id IN %s AND %s IN %s", database.Tuple(userIDs...), groupID, database.Tuple(list.GroupIDs...)))
	return idset.Of(append(named, members...)), err
}

// isWider reports whether a change of audience lets in a person or a group that the old one left out.
func (n *Notifications) isWider(ctx context.Context, tx *changelog.Tx, e event.Event) (bool, error) {
	if e.After.ListID == 0 {
		return true, nil
	}
	before, err := n.flatten(ctx, tx, e.Before)
	if err != nil {
		return false, err
	}
	after, err := n.flatten(ctx, tx, e.After)
	if err != nil {
		return false, err
	}
	known, err := namedAmong(ctx, tx, before, after.UserIDs)
	return len(known) < len(after.UserIDs) || len(idset.Without(after.GroupIDs, before.GroupIDs)) > 0, err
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
