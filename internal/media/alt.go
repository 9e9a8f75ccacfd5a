package media

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// MaxAltLength is the most characters in an image's alt text.
const MaxAltLength = 1500

// SetAlt lets the uploader change an image's alt text. Nil clears it.
func (m *Images) SetAlt(ctx context.Context, viewer *access.Viewer, id uuid.UUID, alt *string) (*Image, error) {
	alt, err := cleanAlt(alt)
	if err := cmp.Or(viewer.SignedIn(), err); err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, m.log, func(ctx context.Context, tx *changelog.Tx) (*Image, error) {
		at := cache.Within(tx)
		r, err := m.byID.Get(ctx, at, id)
		if err != nil {
			return nil, err
		}
		switch visible, err := m.maySee(ctx, at, viewer, r); {
		case err != nil:
			return nil, err
		case !visible:
			return nil, fault.NotFound("id", "id: no image with this id was found")
		case r.UploaderID != viewer.ID:
			return nil, fault.Forbidden("only the uploader may change an image's alt text")
		}
		if r.TweetSeq != 0 {
			if err := m.AuthorizeAlt(ctx, tx, viewer, r.TweetSeq); err != nil {
				return nil, err
			}
		}
		public, err := m.maySee(ctx, at, &access.Viewer{}, r)
		if err != nil {
			return nil, err
		}
		err = storeAlt(ctx, tx, r, alt)
		return r.show(public), err
	})
}

func storeAlt(ctx context.Context, tx *changelog.Tx, r *record, alt *string) error {
	r.Alt = alt
	touch(tx, r)
	update := tx.Image.Update().Where(image.ID(r.ID))
	database.SetOrClear(alt, update.SetAlt, update.ClearAlt)
	return update.Exec(ctx)
}

// cleanAlt takes blank text as none.
func cleanAlt(alt *string) (*string, error) {
	if alt == nil {
		return nil, nil
	}
	cleaned, err := text.Body("alt", strings.TrimSpace(*alt), MaxAltLength)
	if cleaned == "" || err != nil {
		return nil, err
	}
	return &cleaned, nil
}
