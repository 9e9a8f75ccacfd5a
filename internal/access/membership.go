package access

import (
	"context"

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
