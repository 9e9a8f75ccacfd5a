package group

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/ent/membership"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Erase deletes one of the groups that a user created, or when there are none left, takes them out of some others.
func (g *Groups) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	id, err := tx.Group.Query().Where(createdBy(userID)).FirstID(ctx)
	if ent.IsNotFound(err) {
		return leaveSome(ctx, tx, userID)
	} else if err != nil {
		return false, err
	}
	var held access.List
	users := tx.Membership.Query().Where(membership.GroupID(id)).Limit(database.ChunkSize).Select(membership.FieldUserID)
	if err := users.Scan(ctx, &held.UserIDs); err != nil {
		return false, err
	}
	if len(held.UserIDs) == database.ChunkSize {
		return true, release(ctx, tx, id, held)
	}
	return true, dissolve(ctx, tx, id)
}

func leaveSome(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	var ids []int64
	groups := tx.Membership.Query().Where(membership.UserID(userID)).Limit(database.ChunkSize).Select(membership.FieldGroupID)
	if err := groups.Scan(ctx, &ids); len(ids) == 0 || err != nil {
		return false, err
	}
	touchMembers(tx, access.List{UserIDs: []int64{userID}})
	_, err = tx.Membership.Delete().Where(membership.UserID(userID), membership.GroupIDIn(ids...)).Exec(ctx)
	return len(ids) == database.ChunkSize, err
}

// dissolve deletes a group and its edges.
func dissolve(ctx context.Context, tx *changelog.Tx, id int64) (err error) {
	var held access.List
	users := tx.Membership.Query().Where(membership.GroupID(id)).Select(membership.FieldUserID)
	if err := users.Scan(ctx, &held.UserIDs); err != nil {
		return err
	}
	if held.GroupIDs, err = subgroupIDs(ctx, tx.Client, id); err != nil {
		return err
	}
	if err := release(ctx, tx, id, held); err != nil {
		return err
	}
	touchMembers(tx, access.List{GroupIDs: []int64{id}})
	if _, err := tx.Nesting.Delete().Where(nesting.SubgroupID(id)).Exec(ctx); err != nil {
		return err
	}
	return tx.Group.Update().Where(entgroup.ID(id)).SetDeleted(true).SetName("").Exec(ctx)
}
