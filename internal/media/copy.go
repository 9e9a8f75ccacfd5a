package media

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	stdimage "image"
	"io"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Copy is a converted image with its bytes, on its way from one installation to another.
type Copy struct {
	ID              uuid.UUID
	UploaderID      int64
	Alt             *string
	IsAvatar        bool
	Full, Thumbnail []byte
	// IsRemoved says that it is out of use, and lasts only because a report holds it.
	IsRemoved bool

	// Checked reads these from the bytes.
	width, height              int
	contentType, thumbnailType string
}

// Checked refuses bytes of any format that Pharos does not serve.
func (c Copy) Checked() (Copy, error) {
	read := func(field string, data []byte) (stdimage.Config, string, error) {
		config, format, err := stdimage.DecodeConfig(bytes.NewReader(data))
		if err != nil || format != "jpeg" && format != "png" && format != "gif" {
			return config, "", fault.BadInput(field, "%s must be a JPEG, PNG or GIF in base 64, as pharos export writes it", field)
		}
		return config, "image/" + format, nil
	}
	var size stdimage.Config
	var errs [3]error
	size, c.contentType, errs[0] = read("data", c.Full)
	_, c.thumbnailType, errs[1] = read("thumbnail", c.Thumbnail)
	c.Alt, errs[2] = cleanAlt(c.Alt)
	c.width, c.height = size.Width, size.Height
	return c, cmp.Or(errs[:]...)
}

// StoreBytes leaves alone an image that is stored already, and reports whether that is another picture.
func (m *Images) StoreBytes(ctx context.Context, c Copy) (differs bool, _ error) {
	if present, err := m.db.Client.Image.Query().Where(image.ID(c.ID)).Exist(ctx); err != nil {
		return false, err
	} else if present {
		var stored []byte
		if err := m.read(ctx, c.ID, Full, &stored); !errors.Is(err, blob.ErrNotFound) {
			return !bytes.Equal(stored, c.Full), err
		}
	}
	return false, errors.Join(
		m.blobs.Put(ctx, blobKey(c.ID, Full), c.Full, c.contentType),
		m.blobs.Put(ctx, blobKey(c.ID, Thumbnail), c.Thumbnail, c.thumbnailType))
}

// InsertCopy stores a new image, whose bytes are stored: as removed, in place of any avatar, or else as an unused upload.
func (m *Images) InsertCopy(ctx context.Context, tx *changelog.Tx, c Copy) error {
	create := tx.Image.Create().SetID(c.ID).SetUploaderID(c.UploaderID).SetNillableAlt(c.Alt).
		SetWidth(c.width).SetHeight(c.height).SetContentType(c.contentType).SetThumbnailType(c.thumbnailType)
	switch {
	case c.IsRemoved:
		create.SetDeleteTime(longAgo)
	case c.IsAvatar:
		old, err := m.avatars.Get(ctx, cache.Within(tx), c.UploaderID)
		if old != nil {
			err = discard(ctx, tx, old)
		}
		if create.SetIsAvatar(true); err != nil {
			return err
		}
	default:
		create.SetDeleteTime(tx.Now + unusedSeconds)
	}
	row, err := create.Save(ctx)
	if err == nil {
		touch(tx, recordOf(row))
	}
	return err
}

// OverwriteAlt gives a stored image a clean alt text. It checks no caller.
func (m *Images) OverwriteAlt(ctx context.Context, tx *changelog.Tx, id uuid.UUID, alt *string) error {
	r, err := m.byID.Get(ctx, cache.Within(tx), id)
	if err != nil {
		return err
	}
	return storeAlt(ctx, tx, r, alt)
}

// EachCopy visits one uploader's images that are in use or, with zero, everyone's and those that reports hold.
func (m *Images) EachCopy(ctx context.Context, db *ent.Client, uploaderID int64, visit func(Copy) error) error {
	for last := uuid.Nil; ; {
		query := db.Image.Query().Where(image.IDGT(last))
		if uploaderID != 0 {
			query.Where(image.UploaderID(uploaderID), image.DeleteTimeIsNil())
		} else {
			query.Where(image.Or(image.DeleteTimeIsNil(), held))
		}
		rows, err := query.Order(image.ByID()).Limit(database.ChunkSize).All(ctx)
		if len(rows) == 0 || err != nil {
			return err
		}
		for _, row := range rows {
			c := Copy{ID: row.ID, UploaderID: row.UploaderID, Alt: row.Alt, IsAvatar: row.IsAvatar, IsRemoved: row.DeleteTime != 0}
			if err := errors.Join(m.read(ctx, c.ID, Full, &c.Full), m.read(ctx, c.ID, Thumbnail, &c.Thumbnail)); err != nil {
				return fmt.Errorf("reading image %s; if it was removed just now, try again: %w", c.ID, err)
			}
			if err := visit(c); err != nil {
				return err
			}
			last = row.ID
		}
	}
}

func (m *Images) read(ctx context.Context, id uuid.UUID, size Size, into *[]byte) error {
	stream, err := m.blobs.Open(ctx, blobKey(id, size))
	if err != nil {
		return err
	}
	defer stream.Close()
	*into, err = io.ReadAll(stream)
	return err
}

// SetsOf gives the images of each of up to database.ChunkSize tweets, and checks no access.
func SetsOf(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]Set, error) {
	attached, err := loadAttached(ctx, db, seqs)
	sets := make(map[int64]Set, len(attached))
	for seq, records := range attached {
		sets[seq] = setOf(records)
	}
	return sets, err
}
