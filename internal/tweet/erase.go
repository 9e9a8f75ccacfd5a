package tweet

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Erase removes some of a user's tweets and drafts, with the replies below them.
func (t *Tweets) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	own, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
		"SELECT id FROM tweets WHERE author_id = %d ORDER BY create_time DESC LIMIT %d", userID, database.ChunkSize))
	if len(own) == 0 || err != nil {
		return false, err
	}
	more, err = t.deleteSome(ctx, tx, own)
	return more || len(own) == database.ChunkSize, err
}
