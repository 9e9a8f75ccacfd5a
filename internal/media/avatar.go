package media

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Avatar gives a user's avatar, or nil. Everyone may see it.
func (m *Images) Avatar(ctx context.Context, userID int64) (*Image, error) {
	r, err := m.avatars.LatestOne(ctx, userID)
	if r == nil || err != nil {
		return nil, err
	}
	return r.show(true), nil
}

// PreloadAvatars reads these users' avatars together, so that Avatar finds each in the cache.
func (m *Images) PreloadAvatars(ctx context.Context, userIDs []int64) error {
	_, err := m.avatars.Latest(ctx, userIDs...)
	return err
}

// SetAvatar makes an unused upload the viewer's avatar, and has the one before deleted. Nil leaves them with none.
func (m *Images) SetAvatar(ctx context.Context, viewer *access.Viewer, id *uuid.UUID) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	return m.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		old, err := m.avatars.Get(ctx, cache.Within(tx), viewer.ID)
		if err != nil {
			return err
		}
		if old != nil {
			if id != nil && *id == old.ID {
				return nil
			}
			if err := discard(ctx, tx, old); err != nil {
				return err
			}
		}
		if id == nil {
			return nil
		}
		chosen, err := m.byID.Get(ctx, cache.Within(tx), *id)
		if err != nil {
			return err
		}
		if !chosen.isUnusedUploadOf(viewer.ID, tx.Now) {
			return noSuchUpload("imageId")
		}
		chosen.IsAvatar = true
		touch(tx, chosen)
		return tx.Image.Update().Where(image.ID(chosen.ID)).SetIsAvatar(true).ClearDeleteTime().Exec(ctx)
	})
}
