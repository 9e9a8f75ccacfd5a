package transfer

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/revision"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/tweet"
)

// revisionLine is an earlier version of a tweet.
type revisionLine struct {
	typed
	bodyJSON
	TweetID    tweetID   `json:"tweetId"`
	Version    numberID  `json:"version"`
	EditorID   numberID  `json:"editorId"`
	CreateTime timestamp `json:"createTime"`
}

// revisionEntry is the tweet as it then was, but for its sequence number.
type revisionEntry struct {
	access.Row
	// isBound says that the line gives its mentions.
	isBound bool
}

func (l *revisionLine) entry() (any, error) {
	body, err := l.draft().Clean()
	isBound := l.bind(&body)
	earlier := access.Record{
		ID: uuid.UUID(l.TweetID), Version: int(l.Version), EditorID: int64(l.EditorID), UpdateTime: l.CreateTime.seconds,
	}
	entry := revisionEntry{access.Row{Record: earlier, Body: body}, isBound}
	return entry, cmp.Or(required("tweetId", l.TweetID != tweetID{}), required("version", l.Version != 0),
		required("editorId", l.EditorID != 0), required("createTime", l.CreateTime.given), err)
}

func (im *loader) loadRevisions(ctx context.Context, tx *changelog.Tx, entries []revisionEntry) (added int, err error) {
	editors := each(entries, func(e revisionEntry) int64 { return e.EditorID })
	if err := requireUserRows(ctx, tx, "editorId", editors); err != nil {
		return 0, err
	}
	if err := requireMentioned(ctx, tx, each(entries, func(e revisionEntry) text.Mentions { return e.Mentions })); err != nil {
		return 0, err
	}
	var unbound []*access.Body
	for i := range entries {
		if !entries[i].isBound {
			unbound = append(unbound, &entries[i].Body)
		}
	}
	if err := tweet.BindMentions(ctx, tx.Client, unbound...); err != nil {
		return 0, err
	}
	seqs, err := im.Door.Seqs.GetAll(ctx, cache.Within(tx), each(entries, func(e revisionEntry) uuid.UUID { return e.ID }))
	if err != nil {
		return 0, err
	}
	tweets, err := im.Door.Records(ctx, cache.Within(tx), seqs)
	if err != nil {
		return 0, err
	}
	for i, earlier := range entries {
		latest := tweets[i]
		switch {
		case latest == nil:
			return 0, noSuchTweet("tweetId", earlier.ID)
		case earlier.Version >= latest.Version:
			return 0, fault.BadInput("version", "version must be below the tweet's own, which is %d", latest.Version)
		}
		stored := tx.Revision.Query().Where(revision.TweetID(latest.Seq), revision.Version(earlier.Version))
		if row, err := stored.Only(ctx); ent.MaskNotFound(err) != nil {
			return 0, err
		} else if row != nil {
			d := differenceIn("version %d of tweet %s", earlier.Version, earlier.ID)
			compareText(d, tweet.RevisionOf(row).Body, earlier.Body)
			d.compare("editorId", row.EditorID, earlier.EditorID)
			d.compare("createTime", row.UpdateTime, earlier.UpdateTime)
			if d.fixed = d.changes; len(d.fixed) > 0 {
				return 0, im.settle(d, nil)
			}
			continue
		}
		earlier.Seq = latest.Seq
		if err := tweet.KeepRevision(ctx, tx, &earlier.Row); err != nil {
			return 0, err
		}
		added++
	}
	return added, nil
}
