package group

import (
	"context"
	"fmt"

	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/ent/groupresponse"
	"github.com/pharos-server/pharos/ent/membership"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Erase takes a user out of some of their groups. The groups that they own stay, since other people's audiences rest on
// them, except those that hold nobody.
func (g *Groups) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	for _, step := range []func(context.Context, *changelog.Tx, int64) (bool, error){leaveSome, forgetResponses, dissolveEmpty} {
		if more, err := step(ctx, tx, userID); more || err != nil {
			return more, err
		}
	}
	return false, nil
}

func forgetResponses(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	ids, err := tx.GroupResponse.Query().Where(groupresponse.UserID(userID)).Limit(database.ChunkSize).IDs(ctx)
	if len(ids) == 0 || err != nil {
		return false, err
	}
	tx.Touch(responsesKind.Of(userID))
	_, err = tx.GroupResponse.Delete().Where(groupresponse.IDIn(ids...)).Exec(ctx)
	return len(ids) == database.ChunkSize, err
}

// holdsAnything is an SQL condition on a group g.
const holdsAnything = "(EXISTS (SELECT 1 FROM memberships WHERE group_id = g.id) OR " +
	"EXISTS (SELECT 1 FROM nestings WHERE holder_id = g.id))"

// dissolveEmpty reports more after any deletion, which may have emptied the group above.
func dissolveEmpty(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	const groupsPerWrite = 50 // each takes statements of its own
	ids, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
		"SELECT id FROM `groups` g WHERE creator_id = %d AND deleted = 0 AND NOT %s LIMIT %d", userID, holdsAnything, groupsPerWrite))
	if err != nil {
		return false, err
	}
	for _, id := range ids {
		if err := Dissolve(ctx, tx, id); err != nil {
			return false, err
		}
	}
	return len(ids) > 0, nil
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

// Dissolve deletes a group and its edges. It checks no caller.
func Dissolve(ctx context.Context, tx *changelog.Tx, id int64) (err error) {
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
	// Cached copies of these can stay: they answer only for a group that exists, and its id is never used again.
	if _, err := tx.GroupResponse.Delete().Where(groupresponse.GroupID(id)).Exec(ctx); err != nil {
		return err
	}
	return tx.Group.Update().Where(entgroup.ID(id)).SetDeleted(true).SetName("").Exec(ctx)
}
