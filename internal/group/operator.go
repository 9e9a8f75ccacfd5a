package group

import (
	"cmp"
	"context"

	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Nest puts one group inside another unless it is there, perhaps as the one that it was made in. It is for the
// operator, and checks no caller. End with RequireRoom.
func (g *Groups) Nest(ctx context.Context, tx *changelog.Tx, holderID, id int64, isParent bool) (added bool, err error) {
	if err := cmp.Or(g.Require(ctx, tx, "holderId", []int64{holderID}), g.Require(ctx, tx, "groupId", []int64{id})); err != nil {
		return false, err
	}
	if held, err := tx.Nesting.Query().Where(nesting.HolderID(holderID), nesting.SubgroupID(id)).Exist(ctx); held || err != nil {
		return false, err
	}
	if isParent {
		if err := tx.Group.Update().Where(entgroup.ID(id)).SetParentID(holderID).Exec(ctx); err != nil {
			return false, err
		}
	}
	return true, g.hold(ctx, tx, holderID, access.List{GroupIDs: []int64{id}})
}

// Overwrite gives a stored group the operator's name, creator and members in place of those that it held, and moves it
// to its ParentID unless that is zero. The caller has checked what it refers to.
func (g *Groups) Overwrite(
	ctx context.Context, tx *changelog.Tx, next *Group, formerParent int64, held, members access.List,
) error {
	without := func(a, b access.List) access.List {
		return access.List{UserIDs: idset.Without(a.UserIDs, b.UserIDs), GroupIDs: idset.Without(a.GroupIDs, b.GroupIDs)}
	}
	if err := release(ctx, tx, next.ID, without(held, members)); err != nil {
		return err
	}
	if err := g.hold(ctx, tx, next.ID, without(members, held)); err != nil {
		return err
	}
	if next.ParentID != 0 && next.ParentID != formerParent {
		for _, holderID := range []int64{formerParent, next.ParentID} {
			if err := release(ctx, tx, holderID, access.List{GroupIDs: []int64{next.ID}}); err != nil {
				return err
			}
		}
		if _, err := g.Nest(ctx, tx, next.ParentID, next.ID, true); err != nil {
			return err
		}
	}
	if err := save(ctx, tx, next); err != nil {
		return err
	}
	return RequireRoom(ctx, tx, next.ID, next.ParentID)
}
