package tweet

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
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
	heirs, err := database.IDs(ctx, tx.Client, access.HeirsSQL(right, []int64{seq}))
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
			right.Name(), source, database.Tuple(chunk...)))
		return err
	})
}

// parentsOf is the sorted set of some tweets' parents.
func parentsOf(records []*access.Record) (parents []int64) {
	for _, record := range records {
		if record.ParentSeq > 0 {
			parents = append(parents, record.ParentSeq)
		}
	}
	return idset.Of(parents)
}
