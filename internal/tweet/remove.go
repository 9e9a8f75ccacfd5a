package tweet

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/revision"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

const anyReply = "TRUE"

// Remove deletes a tweet and every reply below it, for its author or for an administrator who can see it.
func (t *Tweets) Remove(ctx context.Context, viewer *access.Viewer, id uuid.UUID) error {
	record, err := access.Consult(ctx, t.Door, viewer, func(j access.Judge) (*access.Record, error) {
		return t.visible(ctx, j.At(), viewer, "id", id)
	})
	if err != nil {
		return err
	}
	if record.AuthorID != viewer.ID {
		if admin, err := t.Accounts.IsAdmin(ctx, viewer); err != nil {
			return err
		} else if !admin {
			return fault.Forbidden("only the author, or an administrator, may remove a tweet")
		}
	}
	thread, err := repliesBelow(ctx, t.DB.Client, []int64{record.Seq}, anyReply)
	if err != nil {
		return err
	}

	// A long thread goes in several writes, so that other people's get their turn. A reply is newer than its parent,
	// so going newest first leaves a whole thread at every step. Once begun it does not stop for a caller who left.
	thread = append(thread, record.Seq)
	slices.Sort(thread)
	slices.Reverse(thread)
	return database.InChunks(thread, func(chunk []int64) error {
		return t.Log.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *changelog.Tx) error {
			latecomers, err := repliesBelow(ctx, tx.Client, chunk, anyReply)
			if err != nil {
				return err
			}
			return database.InChunks(access.SortedSet(append(latecomers, chunk...)), func(seqs []int64) error {
				return t.delete(ctx, tx, seqs)
			})
		})
	})
}

func (t *Tweets) delete(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	records, err := t.Door.Tweets.GetAll(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	records = paging.Present(records)
	for _, record := range records {
		access.TouchPresence(tx, record)
	}
	if err := t.Timeline.Remove(ctx, tx, records); err != nil {
		return err
	}
	if _, err := tx.Revision.Delete().Where(revision.TweetIDIn(seqs...)).Exec(ctx); err != nil {
		return err
	}
	_, err = tx.Tweet.Delete().Where(enttweet.IDIn(seqs...)).Exec(ctx)
	return err
}
