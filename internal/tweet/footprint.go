package tweet

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/revision"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// MaxFootprints is the most footprints that one person has, drafts included.
const MaxFootprints = 5000

// DefaultKind is that of a footprint that is given none.
const DefaultKind access.FootprintKind = "CAREER"

var footprintKinds = []access.FootprintKind{"LIFE", DefaultKind, "OTHER"}

// ErrNotFootprint is for a tweet that the caller can see, named where only a footprint will do.
func ErrNotFootprint(field string) error {
	return fault.BadInput(field, "%s: this tweet is not a footprint", field)
}

func checkFootprint(f *access.Footprint) error {
	switch {
	case f == nil:
		return nil
	case f.OccurAt < text.FirstSecond || f.OccurAt > text.LastSecond:
		return fault.BadInput("occurAt", "occurAt is in seconds, not milliseconds, and in the years 1 to 9999")
	case !slices.Contains(footprintKinds, f.Kind):
		return fault.BadInput("kind", "kind must be one of %v", footprintKinds)
	}
	return nil
}

// FootprintAuthors is the sorted set of those who wrote the footprints among these tweets.
func FootprintAuthors(records []*access.Record) (authors []int64) {
	for _, record := range records {
		if record.Footprint != nil {
			authors = append(authors, record.AuthorID)
		}
	}
	return idset.Of(authors)
}

func requireRoomForFootprints(ctx context.Context, tx *changelog.Tx, added []*access.Record) error {
	return database.InChunks(FootprintAuthors(added), func(authors []int64) error {
		over, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT author_id FROM tweets WHERE author_id IN %s "+
			"AND occur_at IS NOT NULL GROUP BY 1 HAVING COUNT(*) > %d", database.Tuple(authors...), MaxFootprints))
		if len(over) > 0 {
			return fault.BadInput("input", "a person has at most %d footprints, drafts included", MaxFootprints)
		}
		return err
	})
}

// Publish shows a draft to its audience.
func (t *Tweets) Publish(ctx context.Context, viewer *access.Viewer, id uuid.UUID) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
		draft, err := t.own(ctx, tx, viewer, id, "publish a footprint")
		switch {
		case err != nil:
			return nil, err
		case draft.Footprint == nil:
			return nil, ErrNotFootprint("id")
		case !draft.IsDraft:
			return draft, nil
		}
		images, err := t.Images.Attached(ctx, tx, draft.Seq)
		if err != nil {
			return nil, err
		}
		// Feeds and subscriptions know a new tweet by its sequence number, so it gets the next one.
		published := *draft
		published.Seq, published.IsDraft, published.CreateTime, published.UpdateTime = tx.NextTweetSeq(), false, tx.Now, tx.Now
		for _, right := range access.Rights {
			published.Settings[right].Source = published.Seq
		}
		if err := RequireSubstance(&published, images); err != nil {
			return nil, err
		}
		if err := t.replace(ctx, tx, draft, &published); err != nil {
			return nil, err
		}
		return &published, t.raisePosted(tx, &published, nil, "")
	})
}

// replace puts a new row in the place of a draft, with its id, images and revisions.
func (t *Tweets) replace(ctx context.Context, tx *changelog.Tx, draft, published *access.Row) error {
	if _, err := tx.ExecContext(ctx, "UPDATE tweets SET uuid = ? WHERE id = ?", uuid.Nil, draft.Seq); err != nil {
		return err
	}
	insertRows(tx, published)
	if err := t.Images.Move(ctx, tx, draft.Seq, published.Seq); err != nil {
		return err
	}
	if err := tx.Revision.Update().Where(revision.TweetID(draft.Seq)).SetTweetID(published.Seq).Exec(ctx); err != nil {
		return err
	}
	if _, err := tx.Tweet.Delete().Where(enttweet.ID(draft.Seq)).Exec(ctx); err != nil {
		return err
	}
	access.TouchPresence(tx, &draft.Record)
	access.TouchPresence(tx, &published.Record)
	if err := t.Timeline.Remove(ctx, tx, []*access.Record{&draft.Record}); err != nil {
		return err
	}
	if err := t.announce(ctx, tx, Added, &published.Record); err != nil {
		return err
	}
	return t.Timeline.Add(ctx, tx, []*access.Row{published})
}
