package access

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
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
	if !idset.Has(all, groupID) {
		return "NONE", err
	}
	direct, err := j.facts.groupsOfUser.Get(ctx, j.at, j.viewer.ID)
	if idset.Has(direct, groupID) {
		return "DIRECT", err
	}
	return "NESTED", err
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
		if idset.Has(list.UserIDs, j.viewer.ID) {
			verdicts[i].Reason = Listed
		} else if n := slices.IndexFunc(list.GroupIDs, func(id int64) bool { return idset.Has(groups, id) }); n >= 0 {
			verdicts[i] = Verdict{Reason: GroupMember, GroupID: list.GroupIDs[n]}
		}
	}
	return verdicts, nil
}
