package transfer

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/membership"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

func (im *loader) compareGroups(ctx context.Context, tx *changelog.Tx, entries []groupEntry) error {
	for _, given := range entries { // one at a time, since an update can change another group's nestings
		if err := im.compareGroup(ctx, tx, given); err != nil {
			return err
		}
	}
	return nil
}

func (im *loader) compareGroup(ctx context.Context, tx *changelog.Tx, given groupEntry) error {
	row, err := tx.Group.Get(ctx, given.ID)
	if err != nil {
		return err
	}
	d := differenceIn("group %d", given.ID)
	if row.Deleted {
		d.compareFixed("isDeleted", true, given.isDeleted)
		return im.settle(d, nil)
	}
	if d.compare("isDeleted", false, given.isDeleted) {
		return im.settle(d, func() error { return group.Dissolve(ctx, tx, given.ID) })
	}
	users, err := tx.Membership.Query().Where(membership.GroupID(given.ID)).Order(membership.ByUserID()).All(ctx)
	if err != nil {
		return err
	}
	held := access.List{UserIDs: each(users, func(m *ent.Membership) int64 { return m.UserID })}
	if given.listsGroups {
		if held.GroupIDs, err = listedSubgroups(ctx, tx, given); err != nil {
			return err
		}
	}
	d.compare("name", row.Name, given.Name)
	d.compare("creatorId", row.CreatorID, given.CreatorID)
	d.compareIDs("userIds", held.UserIDs, given.members.UserIDs)
	d.compareIDs("groupIds", held.GroupIDs, given.members.GroupIDs)
	if given.isDated {
		d.compareFixed("createdAt", row.CreateTime, given.CreatedAt)
	}
	formerParent := row.ParentID
	if given.ParentID != 0 {
		if formerParent, err = parentOf(ctx, tx, row); err != nil {
			return err
		}
		d.compare("parentGroupId", database.Nullable(formerParent), given.ParentID)
	}
	return im.settle(d, func() error {
		if err := im.requireGroupParts(ctx, tx, given); err != nil {
			return err
		}
		return im.Groups.Overwrite(ctx, tx, &given.Group, formerParent, held, given.members)
	})
}

// listedSubgroups gives the groups inside one, but for those that are there by their own lines' parentGroupId.
func listedSubgroups(ctx context.Context, tx *changelog.Tx, given groupEntry) ([]int64, error) {
	return database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT subgroup_id FROM nestings JOIN `groups` g ON g.id = subgroup_id "+
		"WHERE holder_id = %d AND (COALESCE(g.parent_id, 0) <> holder_id OR subgroup_id IN %s) ORDER BY 1",
		given.ID, database.Tuple(append([]int64{0}, given.members.GroupIDs...)...)))
}

// parentOf gives the group that one was made inside, while that still holds it, or else zero.
func parentOf(ctx context.Context, tx *changelog.Tx, row *ent.Group) (int64, error) {
	if held, err := tx.Nesting.Query().Where(nesting.HolderID(row.ParentID), nesting.SubgroupID(row.ID)).Exist(ctx); !held {
		return 0, err
	}
	return row.ParentID, nil
}
