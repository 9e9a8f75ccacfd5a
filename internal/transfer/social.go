package transfer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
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

func (im *loader) loadFollows(ctx context.Context, tx *changelog.Tx, follows []social.Follow) (added int, err error) {
	followers := each(follows, func(f social.Follow) int64 { return f.FollowerID })
	if err := im.Accounts.Require(ctx, tx, "followerId", idset.Of(followers)); err != nil {
		return 0, err
	}
	followees := each(follows, func(f social.Follow) int64 { return f.FolloweeID })
	if err := im.Accounts.Require(ctx, tx, "followeeId", idset.Of(followees)); err != nil {
		return 0, err
	}
	return im.Follows.Insert(ctx, tx, "followeeId", follows)
}

// shunLine is a block or a mute.
type shunLine struct {
	typed
	UserID  numberID `json:"userId"`
	OtherID numberID `json:"otherId"`

	way social.Way
}

func (l *shunLine) entry() (any, error) {
	return social.Shun{UserID: int64(l.UserID), OtherID: int64(l.OtherID), Way: l.way},
		cmp.Or(required("userId", l.UserID != 0), required("otherId", l.OtherID != 0))
}

func (im *loader) loadShuns(ctx context.Context, tx *changelog.Tx, shuns []social.Shun) (added int, err error) {
	users := each(shuns, func(s social.Shun) int64 { return s.UserID })
	if err := im.Accounts.Require(ctx, tx, "userId", idset.Of(users)); err != nil {
		return 0, err
	}
	others := each(shuns, func(s social.Shun) int64 { return s.OtherID })
	if err := im.Accounts.Require(ctx, tx, "otherId", idset.Of(others)); err != nil {
		return 0, err
	}
	return im.Follows.InsertShuns(ctx, tx, "otherId", shuns)
}

// deedLine is a like, a favourite or a push.
type deedLine struct {
	typed
	UserID  numberID `json:"userId"`
	TweetID tweetID  `json:"tweetId"`

	// action is zero for a push.
	action social.Action
}

type reactionLine struct {
	deedLine
	Reaction enumValue `json:"reaction"`
}

var reactions = []enumValue{social.Love: "LOVE", social.Thumb: "LIKE", social.Fire: "FIRE", social.Laugh: "LAUGH"}

type deedEntry struct {
	social.Deed
	tweetID uuid.UUID
}

func (l *deedLine) entry() (any, error) { return l.deed() }

func (l *deedLine) deed() (deedEntry, error) {
	deed := social.Deed{UserID: int64(l.UserID), Action: l.action, KeepsEarlier: true}
	return deedEntry{Deed: deed, tweetID: uuid.UUID(l.TweetID)},
		cmp.Or(required("userId", l.UserID != 0), required("tweetId", l.TweetID != tweetID{}))
}

func (l *reactionLine) entry() (any, error) {
	entry, err := l.deed()
	entry.Action, entry.Reaction = social.React, social.Reaction(slices.Index(reactions, l.Reaction))
	if entry.Reaction <= 0 && err == nil {
		err = errors.New("reaction must be LOVE, LIKE, FIRE or LAUGH")
	}
	return entry, err
}

// trackLine is how far a user has got with a tweet.
type trackLine struct {
	deedLine
	State enumValue `json:"state"`
}

var states = map[enumValue]social.Action{"DELIVERED": social.Deliver, "EXPOSED": social.Expose, "CLICKED": social.Click}

func (l *trackLine) entry() (any, error) {
	entry, err := l.deed()
	if entry.Action = states[l.State]; entry.Action == 0 && err == nil {
		err = errors.New("state must be DELIVERED, EXPOSED or CLICKED")
	}
	return entry, err
}

func (im *loader) loadDeeds(ctx context.Context, tx *changelog.Tx, entries []deedEntry) (added int, err error) {
	users := each(entries, func(e deedEntry) int64 { return e.UserID })
	if err := im.Accounts.Require(ctx, tx, "userId", idset.Of(users)); err != nil {
		return 0, err
	}
	rows, err := tx.Tweet.Query().Where(enttweet.UUIDIn(each(entries, func(e deedEntry) uuid.UUID { return e.tweetID })...)).
		Select(enttweet.FieldUUID, enttweet.FieldIsDraft).All(ctx)
	if err != nil {
		return 0, err
	}
	stored := make(map[uuid.UUID]*ent.Tweet, len(rows))
	for _, row := range rows {
		stored[row.UUID] = row
	}
	var deeds []social.Deed
	for _, entry := range entries {
		row := stored[entry.tweetID]
		if row == nil {
			return 0, noSuchTweet("tweetId", entry.tweetID)
		}
		if err := access.RequirePublished("tweetId", row.IsDraft); err != nil {
			return 0, err
		}
		if entry.Seq = row.ID; entry.Action != 0 {
			deeds = append(deeds, entry.Deed)
		} else if isNew, err := im.Bowls.SetPush(ctx, tx, "tweetId", entry.UserID, row.ID, true); err != nil {
			return 0, err
		} else if isNew {
			added++
		}
	}
	before := im.updated
	if err := im.compareReactions(ctx, tx, deeds); err != nil {
		return 0, err
	}
	changed, err := im.Engagements.Apply(ctx, tx, deeds)
	return added + changed - (im.updated - before), err
}

// compareReactions has those that differ from the stored ones replace them, if it does not refuse them.
func (im *loader) compareReactions(ctx context.Context, tx *changelog.Tx, deeds []social.Deed) error {
	keyed := database.Keyed{Table: "engagements", Select: "user_id, tweet_id, reaction", Key: "user_id, tweet_id"}
	for _, deed := range deeds {
		if deed.Action == social.React {
			keyed.Tuples = append(keyed.Tuples, database.Tuple(deed.UserID, deed.Seq))
		}
	}
	var key [2]int64
	var reaction social.Reaction
	stored := map[[2]int64]social.Reaction{}
	if err := tx.EachKeyed(ctx, keyed, []any{&key[0], &key[1], &reaction}, func() { stored[key] = reaction }); err != nil {
		return err
	}
	for i, deed := range deeds {
		if key = [2]int64{deed.UserID, deed.Seq}; deed.Action != social.React {
			continue
		}
		d := differenceIn("the reaction of user %d", deed.UserID)
		d.compare("reaction", reactions[cmp.Or(stored[key], deed.Reaction)], reactions[deed.Reaction])
		if err := im.settle(d, func() error { deeds[i].KeepsEarlier = false; return nil }); err != nil {
			return err
		}
		stored[key] = deed.Reaction
	}
	return nil
}
