package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"
	"unique"

	"github.com/fxamacker/cbor/v2"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const sampledImages = 10

// image is small, since all are listed before the first is copied. That lets the snapshot end early.
type image struct {
	id    uuid.UUID
	types unique.Handle[[2]string]
	inUse bool
}

// Write copies the database as it is at one moment, and the images that it then had. With nil blobs it leaves those out.
func Write(ctx context.Context, to io.Writer, db *database.DB, blobs blob.Store) (Summary, error) {
	w := &writer{db: db, blobs: blobs}
	var compressed io.Closer
	w.encoder, compressed = newEncoder(to)
	var err error
	if blobs == nil {
		err = w.copy(ctx)
	} else {
		err = db.Exclusively(ctx, ImageLock, w.copy)
	}
	if err != nil {
		return w.Summary, err
	}
	return w.Summary, errors.Join(w.encoder.Encode(item{End: true}), compressed.Close())
}

type writer struct {
	Summary
	db      *database.DB
	blobs   blob.Store
	encoder *cbor.Encoder
}

func (w *writer) copy(ctx context.Context) error {
	var images []image
	err := w.db.WithSnapshot(ctx, func(snapshot *database.Snapshot) (err error) {
		w.Time = time.Now().Unix()
		if images, err = listImages(ctx, snapshot); err != nil {
			return err
		}
		head := header{Format: format, Time: w.Time, Layout: snapshot.Layout}
		for _, sample := range images {
			if sample.inUse && len(head.SomeKeys) < sampledImages { // any other may soon be swept from the store
				head.SomeKeys = append(head.SomeKeys, media.Keys(sample.id)[0])
			}
		}
		if err := w.encoder.Encode(head); err != nil {
			return err
		}
		return snapshot.EachBatch(ctx, func(rows database.Rows) error {
			w.Rows += len(rows.Values)
			return w.encoder.Encode(item{Rows: &rows})
		})
	})
	if w.blobs == nil || err != nil {
		return err
	}
	for _, next := range images {
		if err := w.copyImage(ctx, next); err != nil {
			return fmt.Errorf("copying image %s: %w", next.id, err)
		}
	}
	return nil
}

// listImages does without ent, since the schema may be older than this binary's.
func listImages(ctx context.Context, snapshot *database.Snapshot) (images []image, err error) {
	rows, err := snapshot.QueryContext(ctx, "SELECT id, content_type, thumbnail_type, delete_time IS NULL FROM images")
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var next image
		var types [2]string
		if err := rows.Scan(&next.id, &types[0], &types[1], &next.inUse); err != nil {
			return nil, err
		}
		next.types = unique.Make(types)
		images = append(images, next)
	}
	return images, rows.Err()
}

func (w *writer) copyImage(ctx context.Context, next image) error {
	for i, key := range media.Keys(next.id) {
		if err := ctx.Err(); err != nil {
			return err
		}
		content, err := w.blobs.Open(ctx, key)
		if errors.Is(err, blob.ErrNotFound) {
			if next.inUse { // any other is an upload that has not got this far, or has been swept
				w.Missing++
				slog.WarnContext(ctx, "an image's file is missing", "key", key)
			}
			continue
		} else if err != nil {
			return err
		}
		data, err := io.ReadAll(content)
		if err := errors.Join(err, content.Close()); err != nil {
			return err
		}
		w.Files++
		copied := &file{Key: key, ContentType: next.types.Value()[i], Data: data}
		copied.Sum = copied.sum()
		if err := w.encoder.Encode(item{File: copied}); err != nil {
			return err
		}
	}
	return nil
}
