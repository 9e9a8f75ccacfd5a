package media

import (
	"context"

	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Erase discards some of a user's images: the avatar, and uploads that no tweet has. The next sweep deletes the bytes.
func (m *Images) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	rows, err := tx.Image.Query().Where(image.UploaderID(userID), image.Or(image.DeleteTimeIsNil(), image.DeleteTimeGT(longAgo))).
		Limit(database.ChunkSize).All(ctx)
	if err != nil {
		return false, err
	}
	records := make([]*record, len(rows))
	for i, row := range rows {
		records[i] = recordOf(row)
	}
	return len(rows) == database.ChunkSize, discard(ctx, tx, records...)
}
