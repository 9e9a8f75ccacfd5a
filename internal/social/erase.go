package social

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent/follow"
	"github.com/pharos-server/pharos/ent/shun"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Erase ends some of the follows to and from a user.
func (f *Follows) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	rows, err := tx.Follow.Query().Where(follow.Or(follow.FollowerID(userID), follow.FolloweeID(userID))).
		Limit(database.ChunkSize).All(ctx)
	if len(rows) == 0 || err != nil {
		return false, err
	}
	ids, ended := make([]int64, len(rows)), make([]Follow, len(rows))
	for i, row := range rows {
		ids[i], ended[i] = row.ID, Follow{FollowerID: row.FollowerID, FolloweeID: row.FolloweeID}
	}
	if _, err := tx.Follow.Delete().Where(follow.IDIn(ids...)).Exec(ctx); err != nil {
		return false, err
	}
	return len(rows) == database.ChunkSize, f.adjustCounts(ctx, tx, ended, -1)
}

// EraseShuns ends some of the blocks and mutes by and of a user.
func (f *Follows) EraseShuns(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	rows, err := tx.Shun.Query().Where(shun.Or(shun.UserID(userID), shun.OtherID(userID))).Limit(database.ChunkSize).All(ctx)
	if len(rows) == 0 || err != nil {
		return false, err
	}
	ids := make([]int64, len(rows))
	for i, row := range rows {
		ids[i] = row.ID
		touchShuns(tx, row.UserID, row.OtherID)
	}
	_, err = tx.Shun.Delete().Where(shun.IDIn(ids...)).Exec(ctx)
	return len(rows) == database.ChunkSize, err
}

// Erase deletes what a user did with some tweets, and takes it out of their counts.
func (e *Engagements) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	seqs, err := database.IDs(ctx, tx.Client,
		fmt.Sprintf("SELECT tweet_id FROM engagements WHERE user_id = %d LIMIT %d", userID, database.ChunkSize))
	if len(seqs) == 0 || err != nil {
		return false, err
	}
	deeds := make([]Deed, len(seqs))
	for i, seq := range seqs {
		deeds[i] = Deed{UserID: userID, Seq: seq}
	}
	stored, err := storedEngagements(ctx, tx, deeds)
	if err != nil {
		return false, err
	}
	changes := make(map[int64]Counts, len(stored))
	for key, was := range stored {
		changes[key.seq] = Counts{}.plus(was.counts(), -1)
		tx.Touch(shelfOf(userID, key.seq).topic())
	}
	_, err = tx.ExecContext(ctx, "DELETE FROM engagements WHERE user_id = ? AND tweet_id IN "+database.Tuple(seqs...), userID)
	if err != nil {
		return false, err
	}
	e.bufferChanges(ctx, tx, changes)
	return len(seqs) == database.ChunkSize, nil
}
