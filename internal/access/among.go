package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Sees says of each user whether they may see the record beside them. A Judge for each would be too slow for a fan-out.
func (f *Facts) Sees(ctx context.Context, tx *changelog.Tx, userIDs []int64, records []*Record) ([]bool, error) {
	subjects, err := f.subjects(ctx, cache.Within(tx), records)
	if err != nil {
		return nil, err
	}
	listed := map[Audience][]int64{}
	for i, s := range subjects {
		if !s.audience.Everyone && s.audience != (Audience{}) && s.authorID != userIDs[i] {
			listed[s.audience] = append(listed[s.audience], userIDs[i])
		}
	}
	for audience, candidates := range listed {
		members, err := f.Flatten(ctx, tx, audience)
		if err != nil {
			return nil, err
		}
		if listed[audience], err = NamedAmong(ctx, tx, members, candidates); err != nil {
			return nil, err
		}
	}
	shuns, err := f.Shuns.GetAll(ctx, cache.Within(tx), userIDs)
	sees := make([]bool, len(userIDs))
	for i := range shuns {
		var place Verdict
		if audience := subjects[i].audience; audience.Everyone || idset.Has(listed[audience], userIDs[i]) {
			place.Reason = Listed
		}
		p := person{id: userIDs[i], shuns: shuns[i]}
		sees[i] = p.id > 0 && p.view(&subjects[i], place).Allowed()
	}
	return sees, err
}

// Flatten gives the users that an audience names, and its groups with every group that those hold.
func (f *Facts) Flatten(ctx context.Context, tx *changelog.Tx, audience Audience) (List, error) {
	members, err := f.MembersOf(ctx, cache.Within(tx), audience)
	if err != nil {
		return List{}, err
	}
	return WithSubgroups(ctx, tx, members[0].List)
}

// WithSubgroups flattens a list.
func WithSubgroups(ctx context.Context, tx *changelog.Tx, list List) (_ List, err error) {
	if len(list.GroupIDs) > 0 {
		list.GroupIDs, err = WalkNestings(ctx, tx.Client, list.GroupIDs, Down)
	}
	return list, err
}

// NamedAmong is the sorted set of these users that a flattened list names, or that are in a group of it.
func NamedAmong(ctx context.Context, tx *changelog.Tx, list List, userIDs []int64) ([]int64, error) {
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
