package transfer

import (
	"cmp"
	"context"
	"time"

	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

type groupLine struct {
	typed
	ID            numberID   `json:"id"`
	Name          string     `json:"name"`
	CreatorID     numberID   `json:"creatorId"`
	UserIDs       []listedID `json:"userIds"`
	GroupIDs      []listedID `json:"groupIds"`
	ParentGroupID numberID   `json:"parentGroupId"`
	CreatedAt     timestamp  `json:"createdAt"`
	UpdatedAt     timestamp  `json:"updatedAt"`
	IsDeleted     flag       `json:"isDeleted"`
}

type groupEntry struct {
	group.Group
	members access.List
	// isDeleted makes it a row that only keeps its id from being used again.
	isDeleted bool
	// listsGroups and isDated say that the line has groupIds, and createdAt.
	listsGroups, isDated bool
}

func (l *groupLine) entry() (any, error) {
	name, err := group.CleanName(l.Name)
	if l.IsDeleted.value {
		name, err = "", nil
	}
	created := l.CreatedAt.or(time.Now().Unix())
	return groupEntry{
		Group: group.Group{
			ID: int64(l.ID), Name: name, CreatorID: int64(l.CreatorID), ParentID: int64(l.ParentGroupID),
			CreatedAt: created, UpdatedAt: l.UpdatedAt.or(created),
		},
		members: access.NewList(numbers(l.UserIDs), numbers(l.GroupIDs)), isDeleted: l.IsDeleted.value,
		listsGroups: l.GroupIDs != nil, isDated: l.CreatedAt.given,
	}, cmp.Or(required("id", l.ID != 0), required("creatorId", l.CreatorID != 0), err)
}

func (im *loader) loadGroups(ctx context.Context, tx *changelog.Tx, groups []groupEntry) (added int, err error) {
	id := func(g groupEntry) int64 { return g.ID }
	stored, err := tx.Group.Query().Where(entgroup.IDIn(each(groups, id)...)).IDs(ctx)
	if err != nil {
		return 0, err
	}
	return byPresence(groups, id, stored, func(fresh []groupEntry) error {
		var holders []int64
		for _, g := range fresh {
			if err := im.addGroup(ctx, tx, g); err != nil {
				return err
			}
			holders = append(holders, g.ID, g.ParentID)
		}
		return group.RequireRoom(ctx, tx, holders...)
	}, func(known []groupEntry) error { return im.compareGroups(ctx, tx, known) })
}

func (im *loader) addGroup(ctx context.Context, tx *changelog.Tx, g groupEntry) error {
	if err := im.requireGroupParts(ctx, tx, g); err != nil {
		return err
	}
	if g.isDeleted {
		return tx.Group.Create().SetID(g.ID).SetName("").SetCreatorID(g.CreatorID).SetDeleted(true).
			SetCreateTime(g.CreatedAt).SetUpdateTime(g.UpdatedAt).Exec(ctx)
	}
	return im.Groups.Insert(ctx, tx, &g.Group, g.members)
}

// requireGroupParts checks the creator, whose account the group may have outlived, and the groups that a line names.
func (im *loader) requireGroupParts(ctx context.Context, tx *changelog.Tx, g groupEntry) error {
	if err := requireUserRows(ctx, tx, "creatorId", []int64{g.CreatorID}); g.isDeleted || err != nil {
		return err
	}
	if err := im.Groups.Require(ctx, tx, "groupIds", g.members.GroupIDs); g.ParentID == 0 || err != nil {
		return err
	}
	return im.Groups.Require(ctx, tx, "parentGroupId", []int64{g.ParentID})
}

// nestingLine puts one group inside another, whichever came first.
type nestingLine struct {
	typed
	HolderID numberID `json:"holderId"`
	GroupID  numberID `json:"groupId"`
	IsParent flag     `json:"isParent"`
}

func (l *nestingLine) entry() (any, error) {
	return *l, cmp.Or(required("holderId", l.HolderID != 0), required("groupId", l.GroupID != 0))
}

func (im *loader) loadNestings(ctx context.Context, tx *changelog.Tx, nestings []nestingLine) (added int, err error) {
	for _, n := range nestings {
		if isNew, err := im.Groups.Nest(ctx, tx, int64(n.HolderID), int64(n.GroupID), n.IsParent.value); err != nil {
			return 0, err
		} else if isNew {
			added++
		} else if n.IsParent.value {
			row, err := tx.Group.Get(ctx, int64(n.GroupID))
			if err != nil {
				return 0, err
			}
			d := differenceIn("the nesting of group %d in %d", n.GroupID, n.HolderID)
			d.compareFixed("isParent", row.ParentID == int64(n.HolderID), true)
			if err := im.settle(d, nil); err != nil {
				return 0, err
			}
		}
	}
	return added, group.RequireRoom(ctx, tx, each(nestings, func(n nestingLine) int64 { return int64(n.HolderID) })...)
}

// groups leaves nesting to later lines, since a group may hold one that is newer.
func (x *export) groups(ctx context.Context) error {
	return x.inChunks(ctx, entgroup.Table, entgroup.FieldCreatorID, func(ids []int64) error {
		rows, err := x.db.Group.Query().Where(entgroup.IDIn(ids...)).Order(entgroup.ByID()).All(ctx)
		if err != nil {
			return err
		}
		for _, row := range rows {
			if row.Deleted && x.owner != nil {
				continue
			}
			members, err := database.Edges("memberships", "group_id", "user_id")(ctx, x.db, []int64{row.ID})
			if err != nil {
				return err
			}
			err = x.write("group", object{
				"id": row.ID, "name": row.Name, "creatorId": row.CreatorID, "userIds": unlessEmpty(members[row.ID]),
				"createdAt": row.CreateTime, "updatedAt": row.UpdateTime, "isDeleted": unlessZero(row.Deleted),
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}
