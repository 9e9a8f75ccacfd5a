package email

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/ent/letter"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// failedRetention is how long the operator has to retry a letter that failed.
const failedRetention = 30 * 24 * time.Hour

// Prune deletes the letters that failed long ago. A failed letter's due time is within an hour of its last try.
func (m *Mailer) Prune(ctx context.Context) (err error) {
	for removed := database.ChunkSize; removed == database.ChunkSize && err == nil; {
		removed, err = changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (int, error) {
			return remove(ctx, tx, letter.State(failed), letter.DueTimeLT(tx.Now-int64(failedRetention.Seconds())))
		})
	}
	return err
}
