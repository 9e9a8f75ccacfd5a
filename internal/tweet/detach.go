package tweet

import (
	"context"
	"fmt"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/social"
)

// attached is the SQL condition for a reply that has not been detached. Below one that has, all have.
var attached = fmt.Sprint("visibility <> ", access.Detached)

// detach takes these replies, and all below them, from everyone but their own authors, who are told unless it is their
// own doing. It passes over a tweet that has gone.
func (t *Tweets) detach(ctx context.Context, tx *changelog.Tx, seqs []int64, removerID int64) error {
	below, err := database.IDs(ctx, tx.Client, access.BelowSQL(seqs, attached))
	if err != nil {
		return err
	}
	return database.InChunks(idset.Of(append(below, seqs...)), func(chunk []int64) error {
		records, err := t.Door.Records(ctx, cache.Within(tx), chunk)
		if err != nil {
			return err
		}
		var replies, placeholders []*access.Record
		var others []int64
		for _, r := range paging.Present(records) {
			if r.IsRemoved() {
				placeholders = append(placeholders, r)
			} else if r.Visibility != access.Detached {
				if replies = append(replies, r); r.AuthorID != removerID {
					others = append(others, r.Seq)
				}
			}
		}
		if err := t.storeDetached(ctx, tx, replies); err != nil {
			return err
		}
		if err := t.tellRepliers(tx, event.Event{Kind: event.ReplyDetached}, others); err != nil {
			return err
		}
		return t.deleteRows(ctx, tx, placeholders)
	})
}

func (t *Tweets) storeDetached(ctx context.Context, tx *changelog.Tx, replies []*access.Record) error {
	if len(replies) == 0 {
		return nil
	}
	for _, reply := range replies {
		access.TouchPresence(tx, reply)
	}
	seqs := access.Seqs(replies)
	err := tx.Tweet.Update().Where(enttweet.IDIn(seqs...)).SetVisibility(int8(access.Detached)).
		ClearViewListID().ClearViewSourceID().ClearEditListID().ClearEditSourceID().
		SetKeptFromID(0).SetShowsList(false).SetIsOpening(false).SetLinked(false).Exec(ctx)
	if err != nil {
		return err
	}
	social.RecountComments(tx, inheritedSources(replies)...)
	if err := t.announce(ctx, tx, Reshared, replies...); err != nil {
		return err
	}
	return t.Timeline.Detach(ctx, tx, replies)
}
