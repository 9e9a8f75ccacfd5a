package tweet

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/revision"
	"github.com/pharos-server/pharos/ent/spentkey"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	keyField    = "idempotencyKey"
	maxKeyBytes = 200
	// spentKeyLifetime outlasts a phone that is left off, and then sends what it had queued.
	spentKeyLifetime = 30 * 24 * time.Hour
)

var keyedTweets = uuid.MustParse("8c0f4b1e-6d0a-4d53-9a55-3f6f0e2b7c41")

// newID derives a keyed tweet's id from its author and key. A repeat thus finds it, and only removals need a record.
func newID(authorID int64, key *string) (uuid.UUID, error) {
	if key == nil {
		return uuid.NewV7()
	}
	if *key == "" || len(*key) > maxKeyBytes {
		return uuid.Nil, fault.BadInput(keyField, "%s must have from 1 to %d bytes", keyField, maxKeyBytes)
	}
	return uuid.NewSHA1(keyedTweets, fmt.Append(nil, authorID, " ", *key)), nil
}

// postedBefore gives the tweet that an earlier try of this post made, or nil. It refuses a key that made another tweet:
// passing that off as this one could leave public what its author now means to restrict.
func (t *Tweets) postedBefore(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, wanted *access.Row, post Post,
) (*access.Row, error) {
	if post.Key == nil {
		return nil, nil
	}
	if seq, err := t.Door.Seqs.Get(ctx, cache.Within(tx), wanted.ID); seq == 0 {
		return nil, cmp.Or(err, requireUnspent(ctx, tx, wanted.ID))
	}
	stored, err := t.visible(ctx, tx, viewer, keyField, wanted.ID)
	if err != nil {
		return nil, err
	}
	images, err := t.Images.Attached(ctx, tx, stored.Seq)
	if err != nil {
		return nil, err
	}
	first := stored.Body
	if stored.Version > 1 {
		row, err := tx.Revision.Query().Where(revision.TweetID(stored.Seq), revision.Version(1)).Only(ctx)
		if err != nil {
			return nil, err
		}
		first, images = RevisionOf(row).Body, post.Images // a revision keeps no images
	}
	same := stored.AuthorID == wanted.AuthorID && reflect.DeepEqual(stored.ParentTweetID, post.ParentID) &&
		images.Equal(post.Images) && SameText(first, wanted.Body)
	for _, right := range access.Rights {
		id, asked := stored.Settings[right].List, post.Permissions.Lists[right]
		if right == access.View && stored.KeptFromID != 0 { // that was not its author's doing
			id = 0
		}
		if same = same && (id == 0) == (asked == nil); same && asked != nil {
			list, err := t.Door.Lists.Get(ctx, cache.Within(tx), id)
			if err != nil {
				return nil, err
			}
			same = slices.Equal(list.UserIDs, asked.UserIDs) && slices.Equal(list.GroupIDs, asked.GroupIDs)
		}
	}
	if !same {
		return nil, fault.Conflict(keyField, "this key has already posted tweet %s, with other text or permissions", stored.ID)
	}
	return stored, nil
}

// requireUnspent keeps a late retry from bringing back what its author, or an administrator, has removed.
func requireUnspent(ctx context.Context, tx *changelog.Tx, id uuid.UUID) error {
	if spent, err := tx.SpentKey.Query().Where(spentkey.UUID(id)).Exist(ctx); !spent {
		return err
	}
	return fault.Conflict(keyField, "this key has already posted tweet %s, which has since been removed", id)
}

// spendKeys records the ids of removed tweets, which a key or an import may have chosen and could choose again.
func spendKeys(tx *changelog.Tx, removed []*access.Record) {
	for _, record := range removed {
		tx.ReplaceValues("spent_keys (uuid, remove_time)", record.ID, tx.Now)
	}
}

// PruneKeys forgets the keys of tweets that were removed long ago.
func (t *Tweets) PruneKeys(ctx context.Context) error {
	old := t.DB.Client.SpentKey.Query().Where(spentkey.RemoveTimeLT(time.Now().Add(-spentKeyLifetime).Unix()))
	return t.Log.DeleteInSteps(ctx, spentkey.Table, func(ctx context.Context) ([]int64, error) {
		return old.Clone().Limit(database.ChunkSize).IDs(ctx)
	})
}

// SameText compares what was typed, and not whom its mentions are bound to.
func SameText(a, b access.Body) bool {
	sameHashtags := slices.Equal(a.Hashtags, b.Hashtags)
	a.Hashtags, b.Hashtags, a.Mentions = nil, nil, b.Mentions
	return sameHashtags && reflect.DeepEqual(a, b)
}
