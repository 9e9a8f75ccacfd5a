package group

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// daysAfterLeaving is how long someone who left a group cannot be put back.
const daysAfterLeaving = 30

// refuseBlocked refuses users who block the viewer, or whom the viewer blocks.
func (g *Groups) refuseBlocked(ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, userIDs []int64) error {
	if len(userIDs) == 0 {
		return nil
	}
	shuns, err := g.door.Shuns.Get(ctx, cache.Within(tx), viewer.ID)
	if i := slices.IndexFunc(userIDs, shuns.Parts); i >= 0 {
		return refuse(ctx, tx, userIDs[i], "there is a block between you and %s")
	}
	return err
}

// refuseLeavers refuses users who left the group lately. One who follows its owner is not keeping away from them, which
// gives someone who left by mistake a way back.
func refuseLeavers(ctx context.Context, tx *changelog.Tx, owner *access.Viewer, id int64, userIDs []int64) error {
	if len(userIDs) == 0 {
		return nil
	}
	leavers, err := database.IDs(ctx, tx.Client, fmt.Sprintf(`SELECT user_id FROM group_responses
		WHERE group_id = %d AND user_id IN %s AND user_id <> %d AND response = '%s' AND create_time > %d
		AND NOT EXISTS (SELECT 1 FROM follows WHERE follower_id = user_id AND followee_id = %[3]d) ORDER BY 1 LIMIT 1`,
		id, database.Tuple(userIDs...), owner.ID, left, tx.Now-daysAfterLeaving*24*60*60))
	if len(leavers) == 0 || err != nil {
		return err
	}
	return refuse(ctx, tx, leavers[0],
		fmt.Sprintf("%%s left this group, and for %d days can be added again only if they follow you", daysAfterLeaving))
}

// refuse puts a user's name and id into the cause, since a person and a program each need one.
func refuse(ctx context.Context, tx *changelog.Tx, userID int64, cause string) error {
	row, err := tx.User.Get(ctx, userID)
	if err != nil {
		return err
	}
	return fault.Forbidden(cause, fmt.Sprintf("@%s (id %d)", row.UserName, userID))
}
