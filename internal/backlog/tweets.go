package backlog

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// AddPublished is Add for those of the records that are not drafts.
func (b Backlog) AddPublished(tx *changelog.Tx, records []*access.Record) {
	var seqs []int64
	for _, record := range records {
		if !record.IsDraft {
			seqs = append(seqs, record.Seq)
		}
	}
	b.Add(tx, seqs)
}

// AddRange marks every tweet after one sequence number and up to another, and whatever in that range a table that is
// derived from tweets still holds.
func (b Backlog) AddRange(ctx context.Context, tx *changelog.Tx, derived string, after, upTo int64) error {
	seqs, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
		"SELECT id FROM tweets WHERE id > %d AND id <= %d UNION SELECT id FROM %s WHERE id > %[1]d AND id <= %[2]d",
		after, upTo, derived))
	b.Add(tx, seqs)
	return err
}

// LoadUnchecked reads those of the tweets that exist and are published. It goes past the caches, which may be behind a
// mark, and which a long backlog would flush.
func LoadUnchecked(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]*access.Row, error) {
	records := make(map[int64]*access.Row, len(seqs))
	return records, database.InChunks(seqs, func(chunk []int64) error {
		rows, err := access.LoadUnchecked(ctx, db, chunk)
		for seq, row := range rows {
			if !row.IsDraft && !row.IsRemoved() {
				records[seq] = row
			}
		}
		return err
	})
}
