package group

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// NestedMembership is how a user or a group is in a group, apart from being listed there.
type NestedMembership struct {
	IsMember bool
	readable []*Group
}

// Through gives the first of the groups in between that the viewer may read.
func (n *NestedMembership) Through(limit int) ([]*Group, error) {
	if err := paging.CheckLimit(limit, paging.MaxLimit); err != nil {
		return nil, err
	}
	return n.readable[:min(len(n.readable), limit)], nil
}

// NestedMembership says whether a user, or a group directly inside, would stay in a group that no longer listed them. With
// neither id it is about the viewer. It tells an owner only what they would learn by taking that member out.
func (g *Groups) NestedMembership(
	ctx context.Context, viewer *access.Viewer, id, userID, subgroupID int64,
) (*NestedMembership, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	if userID != 0 && subgroupID != 0 {
		return nil, fault.BadInput("subgroupId", "give memberId or subgroupId, not both")
	}
	of, err := g.Open(ctx, viewer, id)
	if of == nil || err != nil {
		return nil, err
	}
	if userID = cmp.Or(userID, viewer.ID); of.CreatorID != viewer.ID && (userID != viewer.ID || subgroupID != 0) {
		return nil, fault.Forbidden("only the owner of group %d may ask about its other members", id)
	}
	listers := fmt.Sprint("SELECT group_id FROM memberships WHERE user_id = ", userID)
	if subgroupID != 0 {
		listers = fmt.Sprint("SELECT holder_id FROM nestings WHERE subgroup_id = ", subgroupID)
	}
	listedIn, err := database.IDs(ctx, g.db.Client, listers+" ORDER BY 1")
	if err != nil {
		return nil, err
	}
	if subgroupID != 0 && !idset.Has(listedIn, id) {
		return nil, fault.BadInput("subgroupId", "group %d is not directly inside group %d", subgroupID, id)
	}
	between, err := g.between(ctx, id, listedIn)
	if err != nil {
		return nil, err
	}
	through, err := g.ByID(ctx, viewer, between...)
	return &NestedMembership{IsMember: len(between) > 0, readable: paging.Present(through)}, err
}

// between lists the groups inside one that are among some others, and then those inside it that hold any of them.
func (g *Groups) between(ctx context.Context, id int64, lowest []int64) ([]int64, error) {
	inside, err := withSubgroups(ctx, g.db.Client, id)
	isOutside := func(other int64) bool { return other == id || !idset.Has(inside, other) }
	if lowest = slices.DeleteFunc(lowest, isOutside); len(lowest) == 0 || err != nil {
		return nil, err
	}
	above, err := access.WalkNestings(ctx, g.db.Client, lowest, access.Up)
	return slices.Concat(lowest, slices.DeleteFunc(idset.Without(above, lowest), isOutside)), err
}
