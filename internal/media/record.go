package media

import (
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
)

// record is a stored image that has not been checked for any viewer.
type record struct {
	ID         uuid.UUID
	UploaderID int64
	// TweetSeq is zero unless it is attached.
	TweetSeq int64
	// IsInline and IsCover say what it is to that tweet. It may be both.
	IsInline, IsCover bool
	IsAvatar          bool
	// DeleteTime is zero while it is in use.
	DeleteTime    int64
	Alt           *string
	Width, Height int
	ContentType   string
	ThumbnailType string
}

func recordOf(row *ent.Image) *record {
	return &record{
		ID: row.ID, UploaderID: row.UploaderID, TweetSeq: row.TweetID, IsAvatar: row.IsAvatar,
		IsInline: row.Position != coverOnly, IsCover: row.IsCover,
		DeleteTime: row.DeleteTime, Alt: row.Alt, Width: row.Width, Height: row.Height,
		ContentType: row.ContentType, ThumbnailType: row.ThumbnailType,
	}
}

// isUnusedUploadOf reports whether the user may still put the image to use at a Unix time.
func (r *record) isUnusedUploadOf(userID, now int64) bool {
	return r != nil && r.UploaderID == userID && r.DeleteTime > now
}

func (r *record) typeOf(size Size) string {
	if size == Thumbnail {
		return r.ThumbnailType
	}
	return r.ContentType
}

// show is for a viewer whose access has been checked.
func (r *record) show(public bool) *Image {
	return &Image{ID: r.ID, Width: r.Width, Height: r.Height, Alt: r.Alt, public: public}
}

// bytes estimates the record's memory.
func (r *record) bytes() int {
	const fixed = 160
	switch {
	case r == nil:
		return 0
	case r.Alt == nil:
		return fixed
	default:
		return fixed + len(*r.Alt)
	}
}

func idsOf(records []*record) []uuid.UUID {
	ids := make([]uuid.UUID, len(records))
	for i, r := range records {
		ids[i] = r.ID
	}
	return ids
}
