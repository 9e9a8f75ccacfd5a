package transfer

import (
	"cmp"
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/image"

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

type imageEntry struct {
	media.Copy
	// hasOtherBytes is set if the image is stored already, and is not the line's.
	hasOtherBytes bool
}

func (l *imageLine) entry() (any, error) {
	copied, err := media.Copy{
		ID: uuid.UUID(l.ID), UploaderID: int64(l.UploaderID), Alt: l.Alt, IsAvatar: l.IsAvatar.value,
		IsRemoved: l.IsRemoved.value, Full: l.Data, Thumbnail: l.Thumbnail,
	}.Checked()
	return &imageEntry{Copy: copied}, cmp.Or(required("id", l.ID != tweetID{}), required("uploaderId", l.UploaderID != 0), err)
}

// storeBytes comes before the write, which must not wait for the blob store.
func (im *Importer) storeBytes(ctx context.Context, batch []line) error {
	for _, l := range batch {
		if entry, isImage := l.entry.(*imageEntry); isImage {
			var err error
			if entry.hasOtherBytes, err = im.Images.StoreBytes(ctx, entry.Copy); err != nil {
				return err
			}
		}
	}
	return nil
}

func (im *loader) loadImages(ctx context.Context, tx *changelog.Tx, copies []*imageEntry) (added int, err error) {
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
	for _, given := range copies {
		isNew, err := im.loadImage(ctx, tx, given)
		if err != nil {
			return 0, err
		}
		if isNew {
			added++
		}
	}
	return added, nil
}

func (im *loader) loadImage(ctx context.Context, tx *changelog.Tx, given *imageEntry) (isNew bool, _ error) {
	stored, err := tx.Image.Get(ctx, given.ID)
	if ent.IsNotFound(err) {
		insert := func() error { return im.Images.InsertCopy(ctx, tx, given.Copy) }
		avatar, err := tx.Image.Query().Where(image.UploaderID(given.UploaderID), image.IsAvatar(true)).FirstID(ctx)
		if ent.IsNotFound(err) || err == nil && !given.IsAvatar {
			return true, insert()
		} else if err != nil {
			return false, err
		}
		d := differenceIn("user %d", given.UploaderID)
		d.compare("the avatar", avatar, given.ID)
		return false, im.settle(d, insert)
	} else if err != nil {
		return false, err
	}
	d := differenceIn("image %s", given.ID)
	d.compareFixed("uploaderId", stored.UploaderID, given.UploaderID)
	d.compareFixed("isAvatar", stored.IsAvatar, given.IsAvatar)
	d.compareFixed("isRemoved", given.IsRemoved && stored.DeleteTime != 0, given.IsRemoved)
	if given.hasOtherBytes {
		d.fixed = append(d.fixed, "data is another picture")
	}
	d.compare("alt", stored.Alt, given.Alt)
	return false, im.settle(d, func() error { return im.Images.OverwriteAlt(ctx, tx, given.ID, given.Alt) })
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
