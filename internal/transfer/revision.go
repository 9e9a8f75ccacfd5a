package transfer

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent/revision"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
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
type revisionEntry struct{ access.Record }

func (l *revisionLine) entry() (any, error) {
	body, err := l.draft().Clean()
	earlier := access.Record{
		Body: body, ID: uuid.UUID(l.TweetID), Version: int(l.Version), EditorID: int64(l.EditorID), UpdateTime: l.CreateTime.seconds,
	}
	return revisionEntry{earlier}, cmp.Or(required("tweetId", l.TweetID != tweetID{}), required("version", l.Version != 0),
		required("editorId", l.EditorID != 0), required("createTime", l.CreateTime.given), err)
}

func (im *Importer) loadRevisions(ctx context.Context, tx *changelog.Tx, entries []revisionEntry) (added int, err error) {
	editors := each(entries, func(e revisionEntry) int64 { return e.EditorID })
	if err := requireUserRows(ctx, tx, "editorId", editors); err != nil {
		return 0, err
	}
	seqs, err := im.Door.Seqs.GetAll(ctx, cache.Within(tx), each(entries, func(e revisionEntry) uuid.UUID { return e.ID }))
	if err != nil {
		return 0, err
	}
	tweets, err := im.Door.Tweets.GetAll(ctx, cache.Within(tx), seqs)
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
		if present, err := stored.Exist(ctx); err != nil {
			return 0, err
		} else if present {
			continue
		}
		earlier.Seq = latest.Seq
		if err := tweet.KeepRevision(ctx, tx, &earlier.Record); err != nil {
			return 0, err
		}
		added++
	}
	return added, nil
}
