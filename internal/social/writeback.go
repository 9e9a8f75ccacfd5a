package social

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// A top-level tweet is scored afresh while it is this young, or for this long after anything happened to it.
const (
	youngSeconds   = 21 * 24 * 3600
	touchedSeconds = 24 * 3600
)

// maxComments is where counting a thread stops. The score has stopped rising long before.
const maxComments = 1000

// Totals are a tweet's counts as last written back, with what else its score needs.
type Totals struct {
	Counts
	Seq int64
	// Comments are the replies, at any depth, that everyone who sees the tweet can see, up to maxComments.
	Comments   int64
	CreateTime int64
	AuthorID   int64
	Restricted bool
	isRoot     bool
}

// WriteBack folds the waiting changes into the totals, a batch at a time.
func (e *Engagements) WriteBack(ctx context.Context) error {
	more, err := e.db.Client.CountChange.Query().Exist(ctx)
	for more && err == nil {
		more, err = changelog.WriteFor(ctx, e.log, writeBackBatch)
	}
	return err
}

func writeBackBatch(ctx context.Context, tx *changelog.Tx) (more bool, err error) {
	changes := map[int64]Counts{}
	var commented []int64
	var id, seq int64
	var change Counts
	rows := 0
	query := fmt.Sprintf("SELECT id, tweet_id, %s FROM count_changes ORDER BY id LIMIT %d", countColumns, database.ChunkSize)
	err = database.EachRow(ctx, tx.Client, query, change.columns(&id, &seq), func() {
		rows++
		if changes[seq] = changes[seq].plus(change, 1); change == (Counts{}) {
			commented = append(commented, seq)
		}
		if change.Exposures != 0 { // the running count has every other change already
			tx.Touch(countsKind.Of(seq))
		}
	})
	if rows == 0 || err != nil {
		return false, err
	}
	comments, err := countComments(ctx, tx, commented)
	if err != nil {
		return false, err
	}
	err = updateTotals(ctx, tx, slices.Collect(maps.Keys(changes)), func(totals *Totals) bool {
		totals.Counts = totals.plus(changes[totals.Seq], 1)
		if count, recounted := comments[totals.Seq]; recounted {
			totals.Comments = count
		}
		return true
	})
	if err != nil {
		return false, err
	}
	_, err = tx.ExecContext(ctx, "DELETE FROM count_changes WHERE id <= ?", id)
	return rows == database.ChunkSize, err
}

// countComments has an entry for every tweet asked about.
func countComments(ctx context.Context, tx *changelog.Tx, seqs []int64) (map[int64]int64, error) {
	comments := make(map[int64]int64, len(seqs))
	if len(seqs) == 0 {
		return comments, nil
	}
	full, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT id FROM tweets t WHERE id IN %s AND "+
		"(SELECT 1 FROM tweets WHERE view_source_id = t.id AND %s LIMIT 1 OFFSET %d) = 1 ORDER BY 1",
		database.Tuple(seqs...), access.SharesAudienceSQL, maxComments-1))
	for _, seq := range seqs {
		comments[seq] = maxComments * oneIf(idset.Has(full, seq))
	}
	if seqs = idset.Without(seqs, full); len(seqs) == 0 || err != nil {
		return comments, err
	}
	var seq, count int64
	query := "SELECT view_source_id, COUNT(*) FROM tweets WHERE view_source_id IN " + database.Tuple(seqs...) +
		" AND " + access.SharesAudienceSQL + " GROUP BY 1"
	return comments, database.EachRow(ctx, tx.Client, query, []any{&seq, &count}, func() { comments[seq] = count })
}

// updateTotals stores what change does to the totals of those tweets that exist, where it returns true.
func updateTotals(ctx context.Context, tx *changelog.Tx, seqs []int64, change func(*Totals) bool) error {
	var rows []string
	const tables = "tweets t LEFT JOIN tweet_counts c"
	err := eachTotals(ctx, tx.Client, tables, "t.id IN "+database.Tuple(seqs...), func(totals Totals) {
		if change(&totals) {
			activeUntil := oneIf(totals.isRoot) * max(totals.CreateTime+youngSeconds, tx.Now+touchedSeconds)
			rows = append(rows, totals.tuple(totals.Seq, totals.Comments, activeUntil))
		}
	})
	if err != nil {
		return err
	}
	tx.Replace("tweet_counts (id, comments, active_until, "+countColumns+")", rows)
	return nil
}

// EachToScore visits the top-level tweets that have totals and are young, lately touched, or among those named.
func (e *Engagements) EachToScore(ctx context.Context, now int64, named []int64, visit func(Totals)) error {
	const tables = "tweet_counts c JOIN tweets t"
	if err := eachTotals(ctx, e.db.Client, tables, fmt.Sprint("active_until >= ", now), visit); err != nil {
		return err
	}
	return database.InChunks(named, func(chunk []int64) error {
		inactive := fmt.Sprintf("active_until < %d AND c.id IN %s", now, database.Tuple(chunk...))
		return eachTotals(ctx, e.db.Client, tables, inactive, visit)
	})
}

// EachScorable visits every top-level tweet that has totals, in short reads.
func (e *Engagements) EachScorable(ctx context.Context, visit func(Totals)) error {
	for after, read := int64(0), database.ChunkSize; read == database.ChunkSize; {
		next := fmt.Sprintf("c.id > %d ORDER BY c.id LIMIT %d", after, database.ChunkSize)
		read = 0
		err := eachTotals(ctx, e.db.Client, "tweet_counts c JOIN tweets t", next, func(totals Totals) {
			if after, read = totals.Seq, read+1; totals.isRoot {
				visit(totals)
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// countsOrZero selects comments and countColumns from a row that may be missing.
var countsOrZero = "COALESCE(" + strings.ReplaceAll("comments, "+countColumns, ", ", ", 0), COALESCE(") + ", 0)"

func eachTotals(ctx context.Context, db *ent.Client, tables, condition string, visit func(Totals)) error {
	var row Totals
	query := "SELECT t.id, create_time, author_id, NOT " + access.PublicRootSQL + ", parent_id IS NULL, " + countsOrZero +
		" FROM " + tables + " ON c.id = t.id WHERE " + condition
	columns := row.columns(&row.Seq, &row.CreateTime, &row.AuthorID, &row.Restricted, &row.isRoot, &row.Comments)
	return database.EachRow(ctx, db, query, columns, func() { visit(row) })
}

// Recount makes the totals of these tweets what the stored engagements and replies say.
func (e *Engagements) Recount(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	counts, err := sumCounts(ctx, tx.Client, fmt.Sprintf(
		"SELECT tweet_id, SUM(liked), SUM(favorite_order > 0), SUM(state >= %d), SUM(state >= %d), "+
			"SUM(reaction = %d), SUM(reaction = %d), SUM(reaction = %d), SUM(reaction = %d) "+
			"FROM engagements WHERE tweet_id IN %s GROUP BY tweet_id", Click, Expose, Love, Thumb, Fire, Laugh, database.Tuple(seqs...)))
	if err != nil {
		return err
	}
	comments, err := countComments(ctx, tx, seqs)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, "DELETE FROM count_changes WHERE tweet_id IN "+database.Tuple(seqs...)); err != nil {
		return err
	}
	return updateTotals(ctx, tx, seqs, func(totals *Totals) bool {
		tx.Touch(countsKind.Of(totals.Seq))
		stored := *totals
		totals.Counts, totals.Comments = counts[totals.Seq], comments[totals.Seq]
		return *totals != stored
	})
}
