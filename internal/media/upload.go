package media

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/imaging"
)

const (
	// MaxUnused is the most uploads that one person may have waiting for a use.
	MaxUnused = 100

	unusedSeconds = 24 * 60 * 60
	// failedSeconds lets a write that the blob store never confirmed land before it is swept.
	failedSeconds = 5 * 60
)

// Upload converts a file and stores it for the viewer to use within a day.
func (m *Images) Upload(ctx context.Context, viewer *access.Viewer, file io.ReadSeeker, alt *string) (*Image, error) {
	alt, err := cleanAlt(alt)
	if err := cmp.Or(viewer.SignedIn(), err); err != nil {
		return nil, err
	}
	// The check that counts is in the write. This one spares a conversion that would be thrown away.
	if err := requireRoom(ctx, m.db.Client, viewer.ID, time.Now().Unix()); err != nil {
		return nil, err
	}
	// One file may be named by several fields of an operation.
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return nil, err
	}
	converted, err := m.converter.Convert(ctx, file)
	if err != nil {
		return nil, err
	}
	// The row comes first, so that whatever fails later, the sweep finds the bytes.
	made, err := changelog.WriteFor(ctx, m.log, func(ctx context.Context, tx *changelog.Tx) (*record, error) {
		return insert(ctx, tx, viewer.ID, converted, alt)
	})
	if err != nil {
		return nil, err
	}
	for size, picture := range map[Size]imaging.Picture{Full: converted.Full, Thumbnail: converted.Thumbnail} {
		if err := m.blobs.Put(ctx, blobKey(made.ID, size), picture.Data, picture.ContentType); err != nil {
			return nil, errors.Join(err, m.abandon(ctx, made))
		}
	}
	return made.show(false), nil
}

func insert(
	ctx context.Context, tx *changelog.Tx, uploaderID int64, converted *imaging.Result, alt *string,
) (*record, error) {
	if err := requireRoom(ctx, tx.Client, uploaderID, tx.Now); err != nil {
		return nil, err
	}
	row, err := tx.Image.Create().SetID(uuid.New()).SetUploaderID(uploaderID).SetDeleteTime(tx.Now + unusedSeconds).
		SetNillableAlt(alt).SetWidth(converted.Width).SetHeight(converted.Height).
		SetContentType(converted.Full.ContentType).SetThumbnailType(converted.Thumbnail.ContentType).Save(ctx)
	if err != nil {
		return nil, err
	}
	made := recordOf(row)
	touch(tx, made)
	return made, nil
}

func requireRoom(ctx context.Context, db *ent.Client, uploaderID, now int64) error {
	deleteTimes, err := db.Image.Query().
		Where(image.UploaderID(uploaderID), image.IsAvatar(false), image.DeleteTimeGT(now)).
		Order(image.ByDeleteTime()).Select(image.FieldDeleteTime).Ints(ctx)
	if len(deleteTimes) < MaxUnused || err != nil {
		return err
	}
	return fault.RateLimited(time.Duration(int64(deleteTimes[0])-now)*time.Second,
		"you have %d unused uploads, which is the limit; use some, or wait for them to expire", MaxUnused)
}

// abandon keeps an upload that could not be stored from counting against its uploader for a day.
func (m *Images) abandon(ctx context.Context, r *record) error {
	return m.log.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *changelog.Tx) error {
		touch(tx, r)
		return tx.Image.Update().Where(image.ID(r.ID)).SetDeleteTime(tx.Now + failedSeconds).Exec(ctx)
	})
}
