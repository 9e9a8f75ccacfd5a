package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/database"
)

type groupsAt struct {
	at  cache.Snapshot
	ids []int64
}

// Groups lists, in ascending order, every group that the viewer is a member of, directly or through nesting.
func (j Judge) Groups(ctx context.Context) ([]int64, error) {
	if j.viewer.ID == 0 {
		return nil, nil
	}
	if known := j.viewer.groups.Load(); known != nil && known.at.Same(j.at) {
		return known.ids, nil
	}
	direct, err := j.facts.groupsOfUser.Get(ctx, j.at, j.viewer.ID)
	if err != nil {
		return nil, err
	}
	ids, err := j.facts.withHolders(ctx, j.at, direct)
	if err == nil {
		j.viewer.groups.Store(&groupsAt{at: j.at, ids: ids})
	}
	return ids, err
}

// Membership is a value of the enum of that name.
type Membership string

// Membership says how the viewer belongs to a group.
func (j Judge) Membership(ctx context.Context, groupID int64) (Membership, error) {
	all, err := j.Groups(ctx)
	if !Has(all, groupID) {
		return "NONE", err
	}
	direct, err := j.facts.groupsOfUser.Get(ctx, j.at, j.viewer.ID)
	if Has(direct, groupID) {
		return "DIRECT", err
	}
	return "NESTED", err
}

// withHolders adds to a sorted set of groups every group that holds one of them, to any depth.
func (f *Facts) withHolders(ctx context.Context, at cache.Snapshot, groups []int64) ([]int64, error) {
	if db := at.Direct(); db != nil && len(groups) > 0 {
		return WalkNestings(ctx, db, groups, Up) // one query, where the loop below would make one for each level
	}
	var above []int64
	seen := map[int64]bool{}
	for level := groups; len(level) > 0; {
		holders, err := f.holdersOfGroup.GetAll(ctx, at, level)
		if err != nil {
			return nil, err
		}
		start := len(above)
		for _, holder := range slices.Concat(holders...) {
			if !seen[holder] && !Has(groups, holder) {
				seen[holder] = true
				above = append(above, holder)
			}
		}
		level = above[start:]
	}
	if len(above) == 0 {
		return groups, nil
	}
	all := slices.Concat(groups, above)
	slices.Sort(all)
	return all, nil
}

// Direction is a way of following nestings: the column to leave by, and the one to arrive at.
type Direction [2]string

// Up leads to the groups that hold a group, and Down to those that it holds.
var (
	Up   = Direction{"subgroup_id", "holder_id"}
	Down = Direction{"holder_id", "subgroup_id"}
)

// WalkNestings lists, in ascending order, these groups and all that are reached from them, to any depth.
func WalkNestings(ctx context.Context, db *ent.Client, groups []int64, way Direction) ([]int64, error) {
	return database.IDs(ctx, db, fmt.Sprintf("WITH RECURSIVE reached (id) AS (SELECT id FROM `groups` WHERE id IN %s "+
		"UNION SELECT %s FROM nestings JOIN reached ON %s = reached.id) SELECT id FROM reached ORDER BY id",
		database.Tuple(groups...), way[1], way[0]))
}

// onLists says of each list whether it names the viewer, or a group of theirs.
func (j Judge) onLists(ctx context.Context, ids []int64) ([]Verdict, error) {
	verdicts := make([]Verdict, len(ids))
	if j.viewer.ID == 0 || len(ids) == 0 {
		return verdicts, nil
	}
	lists, err := j.facts.Lists.GetAll(ctx, j.at, ids)
	if err != nil {
		return nil, err
	}
	var groups []int64
	if slices.ContainsFunc(lists, func(list List) bool { return len(list.GroupIDs) > 0 }) {
		if groups, err = j.Groups(ctx); err != nil {
			return nil, err
		}
	}
	for i, list := range lists {
		if Has(list.UserIDs, j.viewer.ID) {
			verdicts[i].Reason = Listed
		} else if n := slices.IndexFunc(list.GroupIDs, func(id int64) bool { return Has(groups, id) }); n >= 0 {
			verdicts[i] = Verdict{Reason: GroupMember, GroupID: list.GroupIDs[n]}
		}
	}
	return verdicts, nil
}
