package access

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Shuns are the blocks and mutes that bear on one person, as sorted sets.
type Shuns struct {
	Blocks, BlockedBy, Mutes []int64
	// MutedConversations are the sequence numbers of roots.
	MutedConversations []int64
}

// Parts reports whether either of the two blocks the other.
func (s Shuns) Parts(userID int64) bool {
	return idset.Has(s.Blocks, userID) || idset.Has(s.BlockedBy, userID)
}

// Silences reports whether a user is to be left out of what is chosen for the person: feeds, searches, notifications
// and role models.
func (s Shuns) Silences(userID int64) bool { return idset.Has(s.Mutes, userID) || s.Parts(userID) }

// ShunsOf gives a viewer's. Someone who is signed out has none.
func (d *Door) ShunsOf(ctx context.Context, viewer *Viewer) (Shuns, error) {
	if viewer.ID == 0 {
		return Shuns{}, nil
	}
	return d.Shuns.LatestOne(ctx, viewer.ID)
}

func (j Judge) shuns(ctx context.Context) (Shuns, error) {
	if j.viewer.ID == 0 {
		return Shuns{}, nil
	}
	shuns, err := j.facts.Shuns.Get(ctx, j.at, j.viewer.ID)
	if j.askerID != 0 {
		return Shuns{Blocks: idset.With(nil, j.askerID, shuns.Parts(j.askerID))}, err
	}
	return shuns, err
}

func loadShuns(ctx context.Context, db *ent.Client, userIDs []int64) (map[int64]Shuns, error) {
	const mutes, blocks, blockedBy, conversations = 0, 1, 2, 3
	all := map[int64]Shuns{}
	var userID, otherID, way int64
	query := "SELECT user_id, other_id, is_block + 0 FROM shuns WHERE user_id IN " + database.Tuple(userIDs...) +
		" UNION ALL SELECT other_id, user_id, 2 FROM shuns WHERE is_block = 1 AND other_id IN " + database.Tuple(userIDs...) +
		" UNION ALL SELECT user_id, root_id, 3 FROM conversation_mutes WHERE user_id IN " + database.Tuple(userIDs...) + " ORDER BY 2"
	return all, database.EachRow(ctx, db, query, []any{&userID, &otherID, &way}, func() {
		s := all[userID]
		set := [...]*[]int64{mutes: &s.Mutes, blocks: &s.Blocks, blockedBy: &s.BlockedBy, conversations: &s.MutedConversations}[way]
		*set = append(*set, otherID)
		all[userID] = s
	})
}
