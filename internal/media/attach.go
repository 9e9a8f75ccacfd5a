package media

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/image"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// MaxPerTweet is the most images that a tweet has.
const MaxPerTweet = 9

const idsField = "imageIds"

// Attached lists a tweet's images, in order.
func (m *Images) Attached(ctx context.Context, tx *changelog.Tx, seq int64) ([]uuid.UUID, error) {
	records, err := m.attached.Get(ctx, cache.Within(tx), seq)
	return idsOf(records), err
}

// Attach makes these a stored tweet's images, in this order, and has any others that it had deleted. Each must be the
// tweet's already, or an unused upload of its author's.
func (m *Images) Attach(ctx context.Context, tx *changelog.Tx, tweet *access.Record, ids []uuid.UUID) error {
	if len(ids) > MaxPerTweet {
		return fault.BadInput(idsField, "%s has %d images, and the limit is %d", idsField, len(ids), MaxPerTweet)
	}
	before, err := m.attached.Get(ctx, cache.Within(tx), tweet.Seq)
	if err != nil {
		return err
	}
	chosen, err := m.byID.GetAll(ctx, cache.Within(tx), ids)
	if err != nil {
		return err
	}
	for position, r := range chosen {
		if r == nil || r.TweetSeq != tweet.Seq && !r.isUnusedUploadOf(tweet.AuthorID, tx.Now) {
			return noSuchUpload(idsField)
		}
		if slices.Contains(ids[:position], r.ID) {
			return fault.BadInput(idsField, "%s names image %s twice", idsField, r.ID)
		}
		r.TweetSeq = tweet.Seq
		touch(tx, r)
		update := tx.Image.Update().Where(image.ID(r.ID)).SetTweetID(tweet.Seq).SetPosition(position).ClearDeleteTime()
		if err := update.Exec(ctx); err != nil {
			return err
		}
	}
	return discard(ctx, tx, slices.DeleteFunc(before, func(r *record) bool { return slices.Contains(ids, r.ID) })...)
}

// Release has the images of these tweets deleted. Call it before the tweets are.
func (m *Images) Release(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	attached, err := m.attached.GetAll(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	return discard(ctx, tx, slices.Concat(attached...)...)
}
