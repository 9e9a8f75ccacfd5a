package transfer

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// imageLine is an image as Pharos has converted it. A later line attaches it to a tweet.
type imageLine struct {
	typed
	ID         tweetID  `json:"id"`
	UploaderID numberID `json:"uploaderId"`
	Alt        *string  `json:"alt"`
	IsAvatar   flag     `json:"isAvatar"`
	IsRemoved  flag     `json:"isRemoved"`
	Data       []byte   `json:"data"`
	Thumbnail  []byte   `json:"thumbnail"`
}

func (l *imageLine) entry() (any, error) {
	copied, err := media.Copy{
		ID: uuid.UUID(l.ID), UploaderID: int64(l.UploaderID), Alt: l.Alt, IsAvatar: l.IsAvatar.value,
		IsRemoved: l.IsRemoved.value, Full: l.Data, Thumbnail: l.Thumbnail,
	}.Checked()
	return copied, cmp.Or(required("id", l.ID != tweetID{}), required("uploaderId", l.UploaderID != 0), err)
}

// storeBytes comes before the write, which must not wait for the blob store.
func (im *Importer) storeBytes(ctx context.Context, batch []line) error {
	for _, l := range batch {
		if copied, isImage := l.entry.(media.Copy); isImage {
			if err := im.Images.StoreBytes(ctx, copied); err != nil {
				return err
			}
		}
	}
	return nil
}

func (im *Importer) loadImages(ctx context.Context, tx *changelog.Tx, copies []media.Copy) (added int, err error) {
	uploaders := map[bool][]int64{}
	for _, c := range copies {
		uploaders[c.IsRemoved] = append(uploaders[c.IsRemoved], c.UploaderID)
	}
	// An open report keeps its images after their uploader has left.
	if err := requireUserRows(ctx, tx, "uploaderId", uploaders[true]); err != nil {
		return 0, err
	}
	if err := im.Accounts.Require(ctx, tx, "uploaderId", idset.Of(uploaders[false])); err != nil {
		return 0, err
	}
	return im.Images.InsertCopies(ctx, tx, copies)
}

func (x *export) images(ctx context.Context) error {
	var uploaderID int64
	if x.owner != nil {
		uploaderID = x.owner.ID
	}
	return x.Images.EachCopy(ctx, x.db, uploaderID, func(c media.Copy) error {
		return x.write("image", object{
			"id": c.ID, "uploaderId": c.UploaderID, "alt": unlessZero(c.Alt), "isAvatar": unlessZero(c.IsAvatar),
			"isRemoved": unlessZero(c.IsRemoved), "data": c.Full, "thumbnail": c.Thumbnail,
		})
	})
}
