package media

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

var (
	imageKind    = changelog.NewKind("image")
	attachedKind = changelog.NewKind("images of a tweet")
	avatarKind   = changelog.NewKind("avatar")
)

// touch outdates every cached value that holds one of these records.
func touch(tx *changelog.Tx, records ...*record) {
	for _, r := range records {
		tx.Touch(imageKind.OfUUID(r.ID))
		if r.TweetSeq != 0 {
			tx.Touch(attachedKind.Of(r.TweetSeq))
		}
		if r.IsAvatar {
			tx.Touch(avatarKind.Of(r.UploaderID))
		}
	}
}

// tables are the three ways to an image. Each gives nil where there is none.
type tables struct {
	byID     *cache.Table[uuid.UUID, *record]
	attached *cache.Table[int64, []*record]
	avatars  *cache.Table[int64, *record]
}

func newTables(c *cache.Cache) tables {
	return tables{
		byID: cache.NewTable(c, cache.Spec[uuid.UUID, *record]{
			Name: "image", Percent: 1, Topic: imageKind.OfUUID, Load: loadByID, Size: (*record).bytes,
		}),
		attached: cache.NewTable(c, cache.Spec[int64, []*record]{
			Name: "tweet-images", Percent: 3, Topic: attachedKind.Of, Load: loadAttached,
			Size: func(records []*record) (bytes int) {
				for _, r := range records {
					bytes += r.bytes()
				}
				return bytes
			},
		}),
		avatars: cache.NewTable(c, cache.Spec[int64, *record]{
			Name: "avatar", Percent: 2, Topic: avatarKind.Of, Load: loadAvatars, Size: (*record).bytes,
		}),
	}
}

func loadByID(ctx context.Context, db *ent.Client, ids []uuid.UUID) (map[uuid.UUID]*record, error) {
	rows, err := db.Image.Query().Where(image.IDIn(ids...)).All(ctx)
	records := make(map[uuid.UUID]*record, len(rows))
	for _, row := range rows {
		records[row.ID] = recordOf(row)
	}
	return records, err
}

func loadAttached(ctx context.Context, db *ent.Client, seqs []int64) (map[int64][]*record, error) {
	rows, err := db.Image.Query().Where(image.TweetIDIn(seqs...)).Order(image.ByPosition()).All(ctx)
	records := map[int64][]*record{}
	for _, row := range rows {
		records[row.TweetID] = append(records[row.TweetID], recordOf(row))
	}
	return records, err
}

func loadAvatars(ctx context.Context, db *ent.Client, userIDs []int64) (map[int64]*record, error) {
	rows, err := db.Image.Query().Where(image.UploaderIDIn(userIDs...), image.IsAvatar(true)).All(ctx)
	records := make(map[int64]*record, len(rows))
	for _, row := range rows {
		records[row.UploaderID] = recordOf(row)
	}
	return records, err
}
