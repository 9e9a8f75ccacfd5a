package transfer

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/social"
)

type followLine struct {
	typed
	FollowerID numberID `json:"followerId"`
	FolloweeID numberID `json:"followeeId"`
}

func (l *followLine) entry() (any, error) {
	return social.Follow{FollowerID: int64(l.FollowerID), FolloweeID: int64(l.FolloweeID)},
		cmp.Or(required("followerId", l.FollowerID != 0), required("followeeId", l.FolloweeID != 0))
}

func (im *Importer) loadFollows(ctx context.Context, tx *changelog.Tx, follows []social.Follow) (added int, err error) {
	followers := each(follows, func(f social.Follow) int64 { return f.FollowerID })
	if err := im.Accounts.Require(ctx, tx, "followerId", access.SortedSet(followers)); err != nil {
		return 0, err
	}
	followees := each(follows, func(f social.Follow) int64 { return f.FolloweeID })
	if err := im.Accounts.Require(ctx, tx, "followeeId", access.SortedSet(followees)); err != nil {
		return 0, err
	}
	return im.Follows.Insert(ctx, tx, "followeeId", follows)
}

// deedLine is a like or a favourite.
type deedLine struct {
	typed
	UserID  numberID `json:"userId"`
	TweetID tweetID  `json:"tweetId"`

	action social.Action
}

type deedEntry struct {
	social.Deed
	tweetID uuid.UUID
}

func (l *deedLine) entry() (any, error) {
	return deedEntry{Deed: social.Deed{UserID: int64(l.UserID), Action: l.action}, tweetID: uuid.UUID(l.TweetID)},
		cmp.Or(required("userId", l.UserID != 0), required("tweetId", l.TweetID != tweetID{}))
}

func (im *Importer) loadDeeds(ctx context.Context, tx *changelog.Tx, entries []deedEntry) (added int, err error) {
	users := each(entries, func(e deedEntry) int64 { return e.UserID })
	if err := im.Accounts.Require(ctx, tx, "userId", access.SortedSet(users)); err != nil {
		return 0, err
	}
	seqs, err := im.Door.Seqs.GetAll(ctx, cache.Within(tx), each(entries, func(e deedEntry) uuid.UUID { return e.tweetID }))
	if err != nil {
		return 0, err
	}
	deeds := make([]social.Deed, len(entries))
	for i, entry := range entries {
		if entry.Seq = seqs[i]; entry.Seq == 0 {
			return 0, fault.NotFound("tweetId", "tweetId: no tweet %s is stored or on an earlier line", entry.tweetID)
		}
		deeds[i] = entry.Deed
	}
	return im.Engagements.Apply(ctx, tx, deeds)
}
