package moderation

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/media"
)

// Snapshot is a tweet as someone who could see it reported it. It says nothing of the tweet's audience or thread, and
// holds none of its images' bytes: those stay behind the door.
type Snapshot struct {
	TweetID    uuid.UUID
	Version    int
	EditorID   int64
	Title      *string
	Content    string
	Hashtags   []string
	Location   *string
	CreateTime int64
	// ImageAlts has an entry for each image, which is nil if it has no alt text.
	ImageAlts []*string
}

func (m *Moderation) snapshotOf(ctx context.Context, viewer *access.Viewer, seen *access.Tweet) (*Snapshot, error) {
	galleries, err := m.Images.OfTweets(ctx, viewer, []*access.Tweet{seen})
	if err != nil {
		return nil, err
	}
	return &Snapshot{
		TweetID: seen.ID, Version: seen.Version, EditorID: seen.EditorID, Title: seen.Title, Content: seen.Content,
		Hashtags: seen.Hashtags, Location: seen.Location, CreateTime: seen.CreateTime, ImageAlts: altsOf(galleries[0]),
	}, nil
}

func altsOf(gallery media.Gallery) (alts []*string) {
	cover := gallery.Cover
	for _, image := range gallery.Inline {
		if alts = append(alts, image.Alt); cover != nil && cover.ID == image.ID {
			cover = nil
		}
	}
	if cover != nil {
		alts = append(alts, cover.Alt)
	}
	return alts
}
