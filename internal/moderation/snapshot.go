package moderation

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/media"
)

// Snapshot is a tweet as someone who could see it reported it. It says nothing of the tweet's audience or thread.
type Snapshot struct {
	TweetID    uuid.UUID
	Version    int
	EditorID   int64
	Title      *string
	Content    string
	Hashtags   []string
	Location   *string
	CreateTime int64
	// Images have their alt texts as they then were. Package media holds their bytes for as long as the report lasts.
	Images []*media.Image
}

func (m *Moderation) snapshotOf(ctx context.Context, viewer *access.Viewer, seen *access.Tweet) (*Snapshot, error) {
	galleries, err := m.Images.OfTweets(ctx, viewer, []*access.Tweet{seen})
	if err != nil {
		return nil, err
	}
	return &Snapshot{
		TweetID: seen.ID, Version: seen.Version, EditorID: seen.EditorID, Title: seen.Title, Content: seen.Content,
		Hashtags: seen.Hashtags, Location: seen.Location, CreateTime: seen.CreateTime, Images: imagesOf(galleries[0]),
	}, nil
}

func imagesOf(gallery media.Gallery) []*media.Image {
	images, cover := gallery.Inline, gallery.Cover
	if cover != nil && !slices.ContainsFunc(images, func(image *media.Image) bool { return image.ID == cover.ID }) {
		images = append(images, cover)
	}
	return images
}

// encode gives what a report stores, which is empty for no snapshot.
func (s *Snapshot) encode() (string, error) {
	if s == nil {
		return "", nil
	}
	encoded, err := json.Marshal(s)
	return string(encoded), err
}
