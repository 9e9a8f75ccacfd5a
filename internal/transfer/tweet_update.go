package transfer

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/storybook"
	"github.com/pharos-server/pharos/internal/tweet"
)

// storedTweet is all that a tweet's line is compared with.
type storedTweet struct {
	*access.Row
	lists  [len(access.Rights)]access.List
	images media.Set
	// bowl is nil for any other tweet.
	bowl *ent.Bowl
}

func (im *loader) compareTweets(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) error {
	known, err := storedTweets(ctx, tx, each(entries, func(e tweetEntry) uuid.UUID { return e.ID }))
	if err != nil {
		return err
	}
	rows := each(entries, func(e tweetEntry) *access.Row { return known[e.ID] })
	seqs := access.Seqs(access.RecordsOf(rows))
	lists, badLists := listsOf(ctx, tx.Client, rows)
	images, badImages := media.SetsOf(ctx, tx.Client, seqs)
	bowls, badBowls := bowlsOf(ctx, tx.Client, seqs)
	if err := cmp.Or(badLists, badImages, badBowls); err != nil {
		return err
	}
	for i, given := range entries {
		stored := storedTweet{Row: rows[i], images: images[seqs[i]], bowl: bowls[seqs[i]]}
		if im.updated > 0 { // which may have changed the replies below
			again, err := access.LoadUnchecked(ctx, tx.Client, seqs[i:i+1])
			if err != nil {
				return err
			}
			stored.Row = again[seqs[i]]
		}
		for _, right := range access.Rights {
			stored.lists[right] = lists[rows[i].Settings[right].List]
		}
		wasKept := stored.KeptFromID != 0 && given.KeptFromID == 0 && given.permissions.Lists[access.View] == nil
		if err := im.compareTweet(ctx, tx, stored, given, wasKept); err != nil {
			return err
		}
	}
	return nil
}

// compareTweet takes a reply that has kept its audience to agree with a line that inherits: no import publishes it.
func (im *loader) compareTweet(ctx context.Context, tx *changelog.Tx, stored storedTweet, given tweetEntry, wasKept bool) error {
	if stored.IsRemoved() && !given.IsRemoved() {
		return fault.Conflict("id", "tweet %s was erased with its author's account; take out its line", given.ID)
	}
	d := differenceIn("tweet %s", given.ID)
	d.compareFixed("type", typeOf(&stored.Record, stored.bowl != nil), typeOf(&given.Record, given.isBowl))
	d.compareFixed("authorId", max(stored.AuthorID, 0), max(given.AuthorID, 0))
	d.compareFixed("parentTweetId", stored.ParentTweetID, unlessZero(given.parentID))
	d.compareFixed("isDraft", stored.IsDraft, given.IsDraft)
	if given.Visibility == access.Detached { // a file from before a removal knows nothing of it
		d.compareFixed("isDetached", stored.Visibility == access.Detached, true)
	}
	if given.isDated {
		d.compareFixed("createTime", stored.CreateTime, given.CreateTime)
	}
	if len(d.fixed) > 0 {
		return im.settle(d, nil)
	}
	compareText(d, stored.Body, given.Body)
	d.compare("imageIds", stored.images.Inline, given.images.Inline)
	d.compare("coverImageId", stored.images.Cover, given.images.Cover)
	if was, is := stored.Footprint, given.Footprint; was != nil {
		d.compare("occurAt", was.OccurAt, is.OccurAt)
		d.compare("kind", was.Kind, is.Kind)
		d.compare("isMilestone", was.IsMilestone, is.IsMilestone)
	}
	isEdited := len(d.changes) > 0
	if isEdited && stored.Visibility == access.Detached {
		d.fixed = append(d.fixed, "its text is another, and a tweet above it has been removed")
	}
	given.permissions.KeepsAudience = wasKept || given.KeptFromID != 0
	isReshared := comparePermissions(d, stored, given)
	isHiding := given.isHidden.given && stored.Visibility != access.Detached &&
		d.compare("isHidden", stored.IsHidden(), given.IsHidden())
	isClosing := given.isClosed.given && d.compare("isClosed", stored.IsClosed, given.IsClosed)
	if stored.bowl != nil {
		d.compare("isAccepted", stored.bowl.AcceptedVersion == stored.Version, given.isAccepted)
	}
	return im.settle(d, func() (err error) {
		row := stored.Row
		if row.IsOpening {
			return fault.Conflict("id", "tweet %s is being made public; try again in a minute or two", row.ID)
		}
		err = im.requirePeople(ctx, tx, []tweet.New{{Row: &given.Row, Permissions: given.permissions}})
		if isReshared && err == nil { // first, so that new words count as written under the new audience
			err = im.Tweets.Reshare(ctx, tx, row, given.permissions)
		}
		if isEdited && err == nil {
			row, err = im.Tweets.Overwrite(ctx, tx, row, &given.Row, given.images)
		}
		if isHiding && err == nil {
			err = im.Tweets.Hide(ctx, tx, row, given.IsHidden())
		}
		if isClosing && err == nil {
			err = tweet.Close(ctx, tx, row.Seq, given.IsClosed)
		}
		if stored.bowl != nil && err == nil {
			err = storybook.SetAccepted(ctx, tx, &row.Record, given.isAccepted)
		}
		return err
	})
}

func typeOf(record *access.Record, isBowl bool) string {
	switch {
	case record.Footprint != nil:
		return "footprint"
	case isBowl:
		return "bowl"
	default:
		return "tweet"
	}
}

func compareText(d *difference, stored, given access.Body) {
	d.compare("content", stored.Content, given.Content)
	d.compare("title", stored.Title, given.Title)
	d.compare("hashtags", stored.Hashtags[:stored.GivenHashtags], given.Hashtags[:given.GivenHashtags])
	d.compare("category", stored.Category, given.Category)
	d.compare("location", stored.Location, given.Location)
}

// comparePermissions reports whether they differ in a way that can be applied.
func comparePermissions(d *difference, stored storedTweet, given tweetEntry) bool {
	if stored.Visibility == access.Detached {
		return false
	}
	before := len(d.changes)
	if given.KeptFromID != 0 || stored.KeptFromID != 0 && !given.permissions.KeepsAudience {
		d.compareFixed("permissions.keptFromId", database.Nullable(stored.KeptFromID), database.Nullable(given.KeptFromID))
	}
	for _, right := range access.Rights {
		list, hasList := given.permissions.Lists[right], stored.Settings[right].List != 0
		if right == access.View && given.permissions.KeepsAudience {
			if list != nil {
				d.compareFixed("permissions."+tweet.UserField(right), stored.lists[right].UserIDs, list.UserIDs)
				d.compareFixed("permissions."+tweet.GroupField(right), stored.lists[right].GroupIDs, list.GroupIDs)
			}
			continue
		}
		flag := [...]string{access.View: "inheritViewPermissions", access.Edit: "inheritEditPermissions"}[right]
		switch {
		case hasList && !given.hasPermissions: // an oversight must not publish it
			d.fixed = append(d.fixed, "it has a "+right.Name()+" list, which a line drops only if it gives permissions")
		case d.compare("permissions."+flag, !hasList, list == nil), list == nil:
		default:
			d.compareIDs("permissions."+tweet.UserField(right), stored.lists[right].UserIDs, list.UserIDs)
			d.compareIDs("permissions."+tweet.GroupField(right), stored.lists[right].GroupIDs, list.GroupIDs)
			if right == access.View {
				d.compare("permissions.showViewList", stored.ShowsList, given.permissions.ShowsList)
			}
		}
	}
	return len(d.changes) > before
}
