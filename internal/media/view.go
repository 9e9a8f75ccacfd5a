package media

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
)

// Gallery is the images of one tweet.
type Gallery struct {
	Inline []*Image
	Cover  *Image
}

// OfTweets gives each tweet's images. It checks access again, at the moment for which it reads them: the tweets came
// through the door earlier, and an image may have been added since the viewer was shut out.
func (m *Images) OfTweets(ctx context.Context, viewer *access.Viewer, tweets []*access.Tweet) ([]Gallery, error) {
	seqs := access.SeqsOf(tweets)
	return access.Consult(ctx, m.door, viewer, func(j access.Judge) ([]Gallery, error) {
		images := make([]Gallery, len(seqs))
		attached, err := m.attached.GetAll(ctx, j.At(), seqs)
		if err != nil || !slices.ContainsFunc(attached, func(records []*record) bool { return len(records) > 0 }) {
			return images, err
		}
		visible, err := m.verdicts(ctx, j.At(), viewer, seqs...)
		if err != nil {
			return nil, err
		}
		public, err := m.verdicts(ctx, j.At(), &access.Viewer{}, seqs...)
		if err != nil {
			return nil, err
		}
		for i, records := range attached {
			if !visible[i].Allowed() {
				continue
			}
			for _, r := range records {
				shown := r.show(public[i].Allowed())
				if r.IsInline {
					images[i].Inline = append(images[i].Inline, shown)
				}
				if r.IsCover {
					images[i].Cover = shown
				}
			}
		}
		return images, nil
	})
}

// maySee is the rule for one image, which may be nil.
func (m *Images) maySee(ctx context.Context, at cache.Snapshot, viewer *access.Viewer, r *record) (bool, error) {
	switch {
	case r == nil:
		return false, nil
	case r.TweetSeq == 0:
		return r.IsAvatar || r.isUnusedUploadOf(viewer.ID, time.Now().Unix()), nil
	}
	verdicts, err := m.verdicts(ctx, at, viewer, r.TweetSeq)
	return err == nil && verdicts[0].Allowed(), err
}

// verdicts say whether the viewer may see each tweet.
func (m *Images) verdicts(
	ctx context.Context, at cache.Snapshot, viewer *access.Viewer, seqs ...int64,
) ([]access.Verdict, error) {
	tweets, err := m.door.Records(ctx, at, seqs)
	if err != nil {
		return nil, err
	}
	return m.door.Judge(at, viewer).Decide(ctx, access.View, tweets)
}

// noSuchUpload reads alike for an image that is missing, someone else's, in use or due for deletion.
func noSuchUpload(field string) error {
	return fault.NotFound(field, "%s: no unused upload of yours with this id was found", field)
}
