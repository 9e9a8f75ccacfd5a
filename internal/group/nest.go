package group

import (
	"cmp"
	"context"

	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/internal/access"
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
