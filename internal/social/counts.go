package social

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// A deed never updates its tweet's totals. It raises the running count in the process and in Redis, and journals the
// change in its own transaction, from where WriteBack folds it in later. A running count that is lost or outdated is
// rebuilt as the total plus the journal, so no crash or flush can make it drift.
const (
	countColumns = "likes, favorites, views, exposures, loves, thumbs, fires, laughs"
	changesTable = "count_changes (tweet_id, " + countColumns + ")"
)

var countsKind = changelog.NewKind("counts")

// Counts are how many people have done each thing with a tweet.
type Counts struct {
	Likes, Favorites, Views, Exposures int64
	Reactions
}

// Reactions are how many people have given each reaction.
type Reactions struct{ Love, Like, Fire, Laugh int64 }

// Total is how many people have reacted.
func (r Reactions) Total() int64 { return r.Love + r.Like + r.Fire + r.Laugh }

// each is in the order of countColumns.
func (c *Counts) each() [8]*int64 {
	return [...]*int64{&c.Likes, &c.Favorites, &c.Views, &c.Exposures, &c.Love, &c.Like, &c.Fire, &c.Laugh}
}

func (c Counts) plus(other Counts, times int64) Counts {
	added := other.each()
	for i, count := range c.each() {
		*count += times * *added[i]
	}
	return c
}

// columns are where to scan countColumns, after others.
func (c *Counts) columns(columns ...any) []any {
	for _, count := range c.each() {
		columns = append(columns, count)
	}
	return columns
}

func (c Counts) tuple(values ...int64) string {
	for _, count := range c.each() {
		values = append(values, *count)
	}
	return database.Tuple(values...)
}

// Counts gives each tweet's counts.
func (e *Engagements) Counts(ctx context.Context, tweets []*access.Tweet) ([]Counts, error) {
	return e.counts.Latest(ctx, access.SeqsOf(tweets)...)
}

// loadCounts is one statement, so that it sees a change either waiting or written back.
func loadCounts(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]Counts, error) {
	return sumCounts(ctx, db, fmt.Sprintf("SELECT id, %s FROM tweet_counts WHERE id IN %s "+
		"UNION ALL SELECT tweet_id, %[1]s FROM count_changes WHERE tweet_id IN %[2]s", countColumns, database.Tuple(seqs...)))
}

// sumCounts adds up rows of a tweet's sequence number and countColumns.
func sumCounts(ctx context.Context, db *ent.Client, query string) (map[int64]Counts, error) {
	counts := map[int64]Counts{}
	var seq int64
	var row Counts
	return counts, database.EachRow(ctx, db, query, row.columns(&seq), func() { counts[seq] = counts[seq].plus(row, 1) })
}

func (e *Engagements) bufferChanges(ctx context.Context, tx *changelog.Tx, changes map[int64]Counts) {
	var rows []string
	for seq, change := range changes {
		if change != (Counts{}) {
			rows = append(rows, change.tuple(seq))
		}
		// Exposures are most of all changes, and can wait to be seen until they are written back.
		if change != (Counts{Exposures: change.Exposures}) {
			e.counts.Amend(ctx, tx, seq, func(running Counts) (Counts, bool) { return running.plus(change, 1), true })
		}
	}
	tx.Insert(changesTable, rows)
}

// RecountComments notes that these tweets have gained or lost replies that inherit their audience. The note is a change
// of nothing.
func RecountComments(tx *changelog.Tx, seqs ...int64) {
	var rows []string
	for _, seq := range idset.Of(seqs) {
		rows = append(rows, Counts{}.tuple(seq))
	}
	tx.Insert(changesTable, rows)
}
