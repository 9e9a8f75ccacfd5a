package trend

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/countedtweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/backlog"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// reading is the keywords of one version of a tweet.
type reading struct {
	version  int
	keywords []string
}

// recount makes what these tweets add to the counts right, and takes some marks off a backlog. Texts are segmented
// before the write. Whether a tweet is public is decided within it, so no restriction can slip in between.
func (t *Trends) recount(ctx context.Context, seqs []int64, b backlog.Backlog, marks []backlog.Mark) error {
	records, err := backlog.LoadUnchecked(ctx, t.db.Client, seqs)
	if err != nil {
		return err
	}
	readings := make(map[int64]reading, len(records))
	for seq, record := range records {
		keywords, err := keywordsOf(record.Body)
		if err != nil {
			return err
		}
		readings[seq] = reading{record.Version, keywords}
	}
	return t.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if _, err := b.Take(ctx, tx, marks); err != nil {
			return err
		}
		public, err := t.public(ctx, tx, seqs)
		if err != nil {
			return err
		}
		if public, err = withoutSuspended(ctx, tx, public); err != nil {
			return err
		}
		var counted []*ent.CountedTweet
		var editedSince []int64
		for _, record := range public {
			if read := readings[record.Seq]; read.version == record.Version {
				counted = append(counted, &ent.CountedTweet{
					ID: record.Seq, AuthorID: record.AuthorID, Words: database.JoinLines(read.keywords),
					Week: weekOf(time.Unix(record.CreateTime, 0).In(t.zone)),
				})
			} else {
				editedSince = append(editedSince, record.Seq)
			}
		}
		miscounted.Add(tx, editedSince)
		return replaceCounted(ctx, tx, seqs, counted)
	})
}

// public gives those of the tweets that someone who is signed out may see.
func (t *Trends) public(ctx context.Context, tx *changelog.Tx, seqs []int64) (public []*access.Record, err error) {
	published, err := backlog.LoadUnchecked(ctx, tx.Client, seqs)
	if err != nil {
		return nil, err
	}
	records := access.RecordsOf(slices.Collect(maps.Values(published)))
	verdicts, err := t.door.Judge(cache.Within(tx), &access.Viewer{}).Decide(ctx, access.View, records)
	for i, verdict := range verdicts {
		if verdict.Allowed() {
			public = append(public, records[i])
		}
	}
	return public, err
}

// replaceCounted takes back what some tweets have added, and adds what those that are to be counted now say.
func replaceCounted(ctx context.Context, tx *changelog.Tx, seqs []int64, counted []*ent.CountedTweet) error {
	old, err := tx.CountedTweet.Query().Where(countedtweet.IDIn(seqs...)).All(ctx)
	if err != nil {
		return err
	}
	if _, err := tx.CountedTweet.Delete().Where(countedtweet.IDIn(seqs...)).Exec(ctx); err != nil {
		return err
	}
	var values []any
	for _, row := range counted {
		values = append(values, row.ID, row.Week, row.AuthorID, row.Words)
	}
	tx.ReplaceValues("counted_tweets (id, week, author_id, words)", values...)
	changes := tally{}
	changes.add(old, -1)
	changes.add(counted, +1)
	return changes.store(ctx, tx)
}
