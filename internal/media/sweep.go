package media

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	// longAgo is a delete time that has passed by every node's clock.
	longAgo = 1

	sweepStep    = 100
	sweepTimeout = time.Minute
)

// discard takes images out of use for good. Unless a report holds them, nobody sees them, and the next sweep deletes them.
func discard(ctx context.Context, tx *changelog.Tx, records ...*record) error {
	touch(tx, records...)
	return database.InChunks(records, func(chunk []*record) error {
		return tx.Image.Update().Where(image.IDIn(idsOf(chunk)...)).
			ClearTweetID().SetIsAvatar(false).SetDeleteTime(longAgo).Exec(ctx)
	})
}

// Sweep deletes the images that are due: their bytes first, so that a failure leaves the row for another try. Nodes
// that sweep at once only repeat each other.
func (m *Images) Sweep(ctx context.Context) error {
	for {
		due, err := m.nextDue(ctx)
		if len(due) == 0 || err != nil {
			return err
		}
		emptied, err := m.deleteBlobs(ctx, due)
		if err := errors.Join(err, m.deleteRows(ctx, emptied)); err != nil {
			return err
		}
	}
}

// nextDue discards what it gives, so that no write can put an image to use while its bytes are being deleted.
func (m *Images) nextDue(ctx context.Context) ([]*record, error) {
	// Most sweeps find nothing, and need not take the write lock to learn it.
	found, err := m.db.Client.Image.Query().Where(image.DeleteTimeLTE(time.Now().Unix()), image.Not(held)).Exist(ctx)
	if !found || err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, m.log, func(ctx context.Context, tx *changelog.Tx) ([]*record, error) {
		rows, err := tx.Image.Query().Where(image.DeleteTimeLTE(tx.Now), image.Not(held)).Limit(sweepStep).All(ctx)
		if err != nil {
			return nil, err
		}
		due := make([]*record, len(rows))
		for i, row := range rows {
			due[i] = recordOf(row)
		}
		return due, discard(ctx, tx, due...)
	})
}

// deleteBlobs stops at the first failure, and gives the images whose bytes are gone.
func (m *Images) deleteBlobs(ctx context.Context, records []*record) ([]*record, error) {
	ctx, cancel := context.WithTimeout(ctx, sweepTimeout)
	defer cancel()
	for i, r := range records {
		for _, size := range []Size{Full, Thumbnail} {
			if err := m.blobs.Delete(ctx, blobKey(r.ID, size)); err != nil {
				return records[:i], fmt.Errorf("deleting image %s: %w", r.ID, err)
			}
		}
	}
	return records, nil
}

func (m *Images) deleteRows(ctx context.Context, records []*record) error {
	return m.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		touch(tx, records...)
		_, err := tx.Image.Delete().Where(image.IDIn(idsOf(records)...)).Exec(ctx)
		return err
	})
}
