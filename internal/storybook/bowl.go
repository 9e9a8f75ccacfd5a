package storybook

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/bowl"
	"github.com/pharos-server/pharos/ent/push"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/tweet"
)

var bowlKind = changelog.NewKind("bowl")

// Bowl is what makes a reply advice. It is zero for any other tweet.
type Bowl struct {
	// RecipientID is the footprint's author.
	RecipientID int64
	// AcceptedVersion is the version that the recipient accepted, or zero. Their word does not cover a later edit.
	AcceptedVersion int
	// Pushers is the sorted set of those who back it.
	Pushers []int64
}

// Bowls is the store of advice.
type Bowls struct {
	db      *database.DB
	log     *changelog.Log
	door    *access.Door
	tweets  *tweet.Tweets
	cursors *paging.Cursors
	bySeq   *cache.Table[int64, Bowl]
}

// NewBowls adds its table to the cache.
func NewBowls(c *cache.Cache, tweets *tweet.Tweets) *Bowls {
	return &Bowls{
		db: tweets.DB, log: tweets.Log, door: tweets.Door, tweets: tweets, cursors: tweets.Cursors,
		bySeq: cache.NewTable(c, cache.Spec[int64, Bowl]{
			Name: "bowl", Percent: 2, Advisory: true, Topic: bowlKind.Of, Load: loadBowls,
			Size: func(b Bowl) int { return 8 * cap(b.Pushers) },
		}),
	}
}

// Of gives each tweet's bowl.
func (b *Bowls) Of(ctx context.Context, _ *access.Viewer, tweets []*access.Tweet) ([]Bowl, error) {
	seqs := access.SeqsOf(tweets)
	for i, t := range tweets {
		if t.ParentSeq == 0 {
			seqs[i] = 0 // so that those which cannot be bowls share one cached value
		}
	}
	return b.bySeq.Latest(ctx, seqs...)
}

// Accepted says of each tweet whether it is accepted as it now stands. That is the footprint's author's doing, so it is
// not told to someone from whom the footprint is hidden.
func (b *Bowls) Accepted(ctx context.Context, viewer *access.Viewer, tweets []*access.Tweet) ([]bool, error) {
	bowls, err := b.Of(ctx, viewer, tweets)
	if err != nil {
		return nil, err
	}
	footprints, err := b.door.Parents(ctx, viewer, tweets)
	accepted := make([]bool, len(tweets))
	for i, footprint := range footprints {
		accepted[i] = footprint != nil && bowls[i].AcceptedVersion == tweets[i].Version
	}
	return accepted, err
}

// Create posts advice in reply to a footprint.
func (b *Bowls) Create(
	ctx context.Context, viewer *access.Viewer, footprintID uuid.UUID, content string, permissions tweet.Permissions,
) (*access.Tweet, error) {
	const field = "footprintId"
	return b.tweets.Create(ctx, viewer, tweet.Post{
		Draft: tweet.Draft{Content: content}, Permissions: permissions, ParentID: &footprintID, ParentField: field,
		Notice: event.Bowl,
		Also: func(ctx context.Context, tx *changelog.Tx, made tweet.New) error {
			return b.Insert(ctx, tx, field, made, false)
		},
	})
}

// Insert makes a bowl of a reply that was stored in this write. The field is the one that named its parent.
func (b *Bowls) Insert(ctx context.Context, tx *changelog.Tx, field string, reply tweet.New, accepted bool) error {
	switch {
	case reply.Parent.Footprint == nil:
		return tweet.ErrNotFootprint(field)
	case reply.Parent.AuthorID == reply.AuthorID:
		return fault.Forbidden("a bowl is advice for someone else; answer your own footprint with a plain reply")
	}
	tx.Touch(bowlKind.Of(reply.Seq))
	return tx.Bowl.Create().SetID(reply.Seq).SetFootprintID(reply.Parent.Seq).SetAuthorID(reply.AuthorID).
		SetRecipientID(reply.Parent.AuthorID).SetCreateTime(reply.CreateTime).
		SetAcceptedVersion(versionIf(accepted, reply.Version)).Exec(ctx)
}

func versionIf(accepted bool, version int) int {
	if accepted {
		return version
	}
	return 0
}

// Accept lets the footprint's author accept a bowl, or stop.
func (b *Bowls) Accept(ctx context.Context, viewer *access.Viewer, id uuid.UUID, accepted bool) (*access.Tweet, error) {
	return b.change(ctx, viewer, id, func(ctx context.Context, tx *changelog.Tx, found *access.Tweet) error {
		row, err := requireBowl(ctx, tx, "id", found.Seq)
		switch {
		case err != nil:
			return err
		case row.RecipientID != viewer.ID:
			return fault.Forbidden("only the footprint's author accepts a bowl")
		}
		if accepted && row.AcceptedVersion != found.Version {
			err := b.tweets.Events.Raise(tx, event.Event{
				Type: "bowl.accepted", Kind: event.BowlAccepted,
				ActorID: viewer.ID, UserID: found.AuthorID, TweetSeq: found.Seq, TweetID: found.ID,
			})
			if err != nil {
				return err
			}
		}
		return SetAccepted(ctx, tx, &found.Record, accepted)
	})
}

// SetAccepted accepts a bowl at its present version, or stops. It checks no caller.
func SetAccepted(ctx context.Context, tx *changelog.Tx, record *access.Record, accepted bool) error {
	tx.Touch(bowlKind.Of(record.Seq))
	return tx.Bowl.Update().Where(bowl.ID(record.Seq)).SetAcceptedVersion(versionIf(accepted, record.Version)).Exec(ctx)
}

// change runs a write on a tweet that the viewer may see, and gives the tweet.
func (b *Bowls) change(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, write func(context.Context, *changelog.Tx, *access.Tweet) error,
) (*access.Tweet, error) {
	found, err := b.door.Require(ctx, viewer, id)
	if err != nil {
		return nil, err
	}
	if err := b.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error { return write(ctx, tx, found) }); err != nil {
		return nil, err
	}
	return found, nil
}

func requireBowl(ctx context.Context, tx *changelog.Tx, field string, seq int64) (*ent.Bowl, error) {
	row, err := tx.Bowl.Get(ctx, seq)
	if ent.IsNotFound(err) {
		return nil, fault.BadInput(field, "%s: this tweet is not a bowl", field)
	}
	return row, err
}

// Observe is a tweet.Observer. The bowls of a footprint that is removed become plain replies, which do not say whose it was.
func (b *Bowls) Observe(ctx context.Context, tx *changelog.Tx, what tweet.Event, records []*access.Record) error {
	if what != tweet.Removed {
		return nil
	}
	removed := database.Tuple(access.Seqs(records)...)
	ended, err := database.IDs(ctx, tx.Client,
		"SELECT id FROM bowls WHERE id IN "+removed+" UNION SELECT id FROM bowls WHERE footprint_id IN "+removed)
	if err != nil {
		return err
	}
	return database.InChunks(ended, func(seqs []int64) error {
		for _, seq := range seqs {
			tx.Touch(bowlKind.Of(seq))
		}
		if _, err := tx.Bowl.Delete().Where(bowl.IDIn(seqs...)).Exec(ctx); err != nil {
			return err
		}
		_, err := tx.Push.Delete().Where(push.BowlIDIn(seqs...)).Exec(ctx)
		return err
	})
}

func loadBowls(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]Bowl, error) {
	bowls := map[int64]Bowl{}
	var seq, pusher int64
	var row Bowl
	query := "SELECT b.id, recipient_id, accepted_version, COALESCE(user_id, 0) FROM bowls b " +
		"LEFT JOIN pushes ON bowl_id = b.id AND end_position = 0 WHERE b.id IN " + database.Tuple(seqs...) + " ORDER BY 4"
	return bowls, database.EachRow(ctx, db, query, []any{&seq, &row.RecipientID, &row.AcceptedVersion, &pusher}, func() {
		if row.Pushers = bowls[seq].Pushers; pusher != 0 {
			row.Pushers = append(row.Pushers, pusher)
		}
		bowls[seq] = row
	})
}
