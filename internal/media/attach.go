package media

import (
	"context"
	"reflect"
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

const (
	idsField, coverField = "imageIds", "coverImageId"
	// coverOnly is the position of a cover that is not among the tweet's other images.
	coverOnly = -1
)

// Set is the images of one tweet.
type Set struct {
	Inline []uuid.UUID
	// Cover may be nil, or one of Inline.
	Cover *uuid.UUID
}

// IsEmpty reports whether there is no image at all.
func (s Set) IsEmpty() bool { return len(s.Inline) == 0 && s.Cover == nil }

// Equal reports whether two sets are the same.
func (s Set) Equal(other Set) bool {
	return slices.Equal(s.Inline, other.Inline) && reflect.DeepEqual(s.Cover, other.Cover)
}

// Attached gives a tweet's images.
func (m *Images) Attached(ctx context.Context, tx *changelog.Tx, seq int64) (Set, error) {
	records, err := m.attached.Get(ctx, cache.Within(tx), seq)
	return setOf(records), err
}

func setOf(records []*record) (set Set) {
	for _, r := range records {
		if r.IsInline {
			set.Inline = append(set.Inline, r.ID)
		}
		if r.IsCover {
			set.Cover = &r.ID
		}
	}
	return set
}

// Attach makes these a stored tweet's images, and has any others that it had deleted. Each must be the tweet's
// already, or an unused upload of its author's.
func (m *Images) Attach(ctx context.Context, tx *changelog.Tx, tweet *access.Record, set Set) error {
	ids := slices.Clone(set.Inline)
	if len(ids) > MaxPerTweet {
		return fault.BadInput(idsField, "%s has %d images, and the limit is %d", idsField, len(ids), MaxPerTweet)
	}
	if set.Cover != nil && !slices.Contains(ids, *set.Cover) {
		ids = append(ids, *set.Cover)
	}
	before, err := m.attached.Get(ctx, cache.Within(tx), tweet.Seq)
	if err != nil {
		return err
	}
	chosen, err := m.byID.GetAll(ctx, cache.Within(tx), ids)
	if err != nil {
		return err
	}
	for i, r := range chosen {
		field, position := idsField, i
		if i == len(set.Inline) {
			field, position = coverField, coverOnly
		}
		if r == nil || r.TweetSeq != tweet.Seq && !r.isUnusedUploadOf(tweet.AuthorID, tx.Now) {
			return noSuchUpload(field)
		}
		if slices.Contains(ids[:i], r.ID) {
			return fault.BadInput(idsField, "%s names image %s twice", idsField, r.ID)
		}
		r.TweetSeq = tweet.Seq
		touch(tx, r)
		update := tx.Image.Update().Where(image.ID(r.ID)).SetTweetID(tweet.Seq).SetPosition(position).ClearDeleteTime().
			SetIsCover(set.Cover != nil && *set.Cover == r.ID)
		if err := update.Exec(ctx); err != nil {
			return err
		}
	}
	return discard(ctx, tx, slices.DeleteFunc(before, func(r *record) bool { return slices.Contains(ids, r.ID) })...)
}

// Move follows a tweet to a new sequence number.
func (m *Images) Move(ctx context.Context, tx *changelog.Tx, from, to int64) error {
	records, err := m.attached.Get(ctx, cache.Within(tx), from)
	if len(records) == 0 || err != nil {
		return err
	}
	touch(tx, records...)
	tx.Touch(attachedKind.Of(to))
	return tx.Image.Update().Where(image.TweetID(from)).SetTweetID(to).Exec(ctx)
}

// Release has the images of these tweets deleted. Call it before the tweets are.
func (m *Images) Release(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	attached, err := m.attached.GetAll(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	return discard(ctx, tx, slices.Concat(attached...)...)
}
