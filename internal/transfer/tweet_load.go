package transfer

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/spentkey"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/tweet"
)

func (im *loader) loadTweets(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) (int, error) {
	id := func(e tweetEntry) uuid.UUID { return e.ID }
	var stored []uuid.UUID
	err := tx.Tweet.Query().Where(enttweet.UUIDIn(each(entries, id)...)).Select(enttweet.FieldUUID).Scan(ctx, &stored)
	if err != nil {
		return 0, err
	}
	return byPresence(entries, id, stored, func(fresh []tweetEntry) error { return im.addTweets(ctx, tx, fresh) },
		func(known []tweetEntry) error {
			return database.InChunks(known, func(chunk []tweetEntry) error { return im.compareTweets(ctx, tx, chunk) })
		})
}

// refuseRemoved keeps a file that is imported again from bringing back what an author or an administrator has removed.
func refuseRemoved(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) error {
	ids := each(entries, func(e tweetEntry) uuid.UUID { return e.ID })
	spent, err := tx.SpentKey.Query().Where(spentkey.UUIDIn(ids...)).First(ctx)
	if err != nil {
		return ent.MaskNotFound(err)
	}
	return fault.Conflict("id", "tweet %s was stored and has been removed; take out its line, and those about it", spent.UUID)
}

func (im *loader) addTweets(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) error {
	if err := refuseRemoved(ctx, tx, entries); err != nil {
		return err
	}
	known, err := storedTweets(ctx, tx, idsBesideNil(entries, func(e tweetEntry) uuid.UUID { return e.parentID }))
	if err != nil {
		return err
	}
	fresh := make([]tweet.New, len(entries))
	var unbound []*access.Body
	for i, entry := range entries {
		fresh[i] = tweet.New{Row: &entry.Row, Permissions: entry.permissions, HasHistory: entry.hasHistory}
		if parent := known[entry.parentID]; parent != nil {
			fresh[i].Parent = &parent.Record
			if err := access.RequirePublished("parentTweetId", parent.IsDraft); err != nil {
				return err
			}
		} else if entry.parentID != uuid.Nil && entry.Visibility != access.Detached {
			return noSuchTweet("parentTweetId", entry.parentID)
		}
		if known[entry.ID] = &entry.Row; !entry.isBound {
			unbound = append(unbound, &entry.Body)
		}
	}
	if err := im.requirePeople(ctx, tx, fresh); err != nil {
		return err
	}
	if err := tweet.BindMentions(ctx, tx.Client, unbound...); err != nil {
		return err
	}
	if err := im.Tweets.Insert(ctx, tx, fresh); err != nil {
		return err
	}
	for i, entry := range entries {
		if !entry.images.IsEmpty() {
			err = im.Images.Attach(ctx, tx, &fresh[i].Record, entry.images)
		}
		if entry.isBowl && err == nil {
			err = im.Bowls.Insert(ctx, tx, "parentTweetId", fresh[i], entry.isAccepted)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func idsBesideNil(entries []tweetEntry, pick func(tweetEntry) uuid.UUID) []uuid.UUID {
	return slices.DeleteFunc(each(entries, pick), func(id uuid.UUID) bool { return id == uuid.Nil })
}

func noSuchTweet(field string, id uuid.UUID) error {
	return fault.NotFound(field, "%s: no tweet %s is stored or on an earlier line", field, id)
}

func storedTweets(ctx context.Context, tx *changelog.Tx, ids []uuid.UUID) (map[uuid.UUID]*access.Row, error) {
	seqs, err := tx.Tweet.Query().Where(enttweet.UUIDIn(ids...)).IDs(ctx)
	if err != nil {
		return nil, err
	}
	stored := make(map[uuid.UUID]*access.Row, len(seqs))
	return stored, database.InChunks(seqs, func(chunk []int64) error {
		rows, err := access.LoadUnchecked(ctx, tx.Client, chunk)
		for _, row := range rows {
			stored[row.ID] = row
		}
		return err
	})
}

func requireMentioned(ctx context.Context, tx *changelog.Tx, all []text.Mentions) error {
	var ids []int64
	for _, mentions := range all {
		if mentions != "" {
			ids = append(ids, mentions.Decode().IDs()...)
		}
	}
	return requireUserRows(ctx, tx, "mentions", ids)
}

// requirePeople checks that the authors, and all whom the lists name, exist.
func (im *loader) requirePeople(ctx context.Context, tx *changelog.Tx, tweets []tweet.New) error {
	authors := each(tweets, func(t tweet.New) int64 { return t.AuthorID })
	if err := im.Accounts.Require(ctx, tx, "authorId", idset.With(idset.Of(authors), access.Nobody, false)); err != nil {
		return err
	}
	editors := each(tweets, func(t tweet.New) int64 { return t.EditorID })
	if err := requireUserRows(ctx, tx, "lastEditorId", editors); err != nil {
		return err
	}
	if err := requireUserRows(ctx, tx, "keptFromId", each(tweets, func(t tweet.New) int64 { return t.KeptFromID })); err != nil {
		return err
	}
	if err := requireMentioned(ctx, tx, each(tweets, func(t tweet.New) text.Mentions { return t.Mentions })); err != nil {
		return err
	}
	for _, right := range access.Rights {
		var users, groups []int64
		for _, t := range tweets {
			if list := t.Permissions.Lists[right]; list != nil {
				users, groups = append(users, list.UserIDs...), append(groups, list.GroupIDs...)
			}
		}
		if err := im.Accounts.Require(ctx, tx, tweet.UserField(right), idset.Of(users)); err != nil {
			return err
		}
		if err := im.Groups.Require(ctx, tx, tweet.GroupField(right), idset.Of(groups)); err != nil {
			return err
		}
	}
	return nil
}
