package backup

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/story"
	"github.com/pharos-server/pharos/internal/platform/blob"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// ErrStoreInUse guards against two installations that share images, where each would delete some of the other's.
var ErrStoreInUse = errors.New("the image store holds this backup's images already")

// Restore fills an empty database from a backup, migrates it, and stores the images. Unless reuseStore is set, it
// refuses the store that they came from.
func Restore(ctx context.Context, from io.Reader, db *database.DB, blobs blob.Store, reuseStore bool) (Summary, error) {
	source, err := newReader(from)
	if err != nil {
		return Summary{}, err
	}
	summary := Summary{Time: source.Time}
	err = db.WithRestore(ctx, source.Layout, func(target *database.Restore) error {
		if !reuseStore {
			if err := requireAbsent(ctx, blobs, source.SomeKeys); err != nil {
				return err
			}
		}
		if err := target.Begin(ctx); err != nil {
			return err
		}
		// The files by which the store is known go in last, so that an unfinished restore can be run again.
		var telltales []*file
		err := source.each(func(next item) error {
			switch {
			case next.Rows != nil:
				summary.Rows += len(next.Rows.Values)
				return target.Insert(ctx, *next.Rows)
			case next.File != nil:
				if summary.Files++; slices.Contains(source.SomeKeys, next.File.Key) {
					telltales = append(telltales, next.File)
					return nil
				}
				return errors.Join(target.KeepAlive(ctx), put(ctx, blobs, next.File))
			default:
				return errDamaged
			}
		})
		if err != nil {
			return err
		}
		for _, last := range telltales {
			if err := put(ctx, blobs, last); err != nil {
				return err
			}
		}
		return target.Finish(ctx, renameVectorIndex)
	})
	return summary, err
}

func requireAbsent(ctx context.Context, blobs blob.Store, keys []string) error {
	for _, key := range keys {
		if content, err := blobs.Open(ctx, key); err == nil {
			return errors.Join(ErrStoreInUse, content.Close())
		} else if !errors.Is(err, blob.ErrNotFound) {
			return err
		}
	}
	return nil
}

// put checks a file by itself, since the stream's checksum comes too late to keep damage out of the store.
func put(ctx context.Context, blobs blob.Store, f *file) error {
	if f.Sum != f.sum() {
		return errDamaged
	}
	return blobs.Put(ctx, f.Key, f.Data, f.ContentType)
}

// renameVectorIndex has the worker fill a new collection in Qdrant from the stored vectors. The old one holds revisions
// whose numbers will be handed out again.
func renameVectorIndex(ctx context.Context, db *ent.Client) error {
	corpus, err := db.Corpus.Query().Only(ctx)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	generation := time.Now().UnixMicro()
	if err := db.Story.Update().Where(story.Generation(corpus.Generation)).SetGeneration(generation).Exec(ctx); err != nil {
		return err
	}
	return db.Corpus.Update().SetGeneration(generation).Exec(ctx)
}
