package tweet

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// settingOf finds a tweet's source. A root is its own even while it has no list, so that restricting a thread
// rewrites one row, and a check is two look-ups at any depth.
func settingOf(seq int64, parent *access.Record, right access.Right, list int64) access.Setting {
	if list == 0 && parent != nil {
		return access.Setting{Source: parent.Settings[right].Source}
	}
	return access.Setting{List: list, Source: seq}
}

// sourceAbove is the stored form of a source: nil when the tweet is its own.
func sourceAbove(record *access.Record, right access.Right) *int64 {
	if source := record.Settings[right].Source; source != record.Seq {
		return &source
	}
	return nil
}

// inheritedSources are the view sources of those records that inherit from one.
func inheritedSources(records []*access.Record) (sources []int64) {
	for _, record := range records {
		if source := sourceAbove(record, access.View); source != nil {
			sources = append(sources, *source)
		}
	}
	return sources
}

// repoint gives a new source to the replies that inherit a right through this tweet, and lists them.
func repoint(ctx context.Context, tx *changelog.Tx, seq int64, right access.Right, source int64) ([]int64, error) {
	heirs, err := repliesBelow(ctx, tx.Client, []int64{seq}, rightNames[right]+"_list_id IS NULL")
	if err != nil {
		return nil, err
	}
	access.TouchTweets(tx, heirs...)
	return heirs, database.InChunks(heirs, func(chunk []int64) error {
		if right == access.View {
			authors, err := database.IDs(ctx, tx.Client, "SELECT DISTINCT author_id FROM tweets WHERE id IN "+database.Tuple(chunk...))
			if err != nil {
				return err
			}
			access.TouchAuthors(tx, authors)
		}
		_, err := tx.ExecContext(ctx, fmt.Sprintf("UPDATE tweets SET %s_source_id = %d WHERE id IN %s",
			rightNames[right], source, database.Tuple(chunk...)))
		return err
	})
}

// repliesBelow lists replies to any depth, going down only through those that meet an SQL condition.
func repliesBelow(ctx context.Context, db *ent.Client, seqs []int64, condition string) ([]int64, error) {
	return database.IDs(ctx, db, fmt.Sprintf(`WITH RECURSIVE below (seq) AS (
		SELECT id FROM tweets WHERE parent_id IN %s AND %s
		UNION SELECT id FROM below JOIN tweets ON parent_id = seq WHERE %[2]s
	) SELECT seq FROM below`, database.Tuple(seqs...), condition))
}
