package timeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// entry is a row of timeline_entries.
type entry struct {
	list list
	Place
}

// Add enters tweets that were stored in this write.
func (t *Timeline) Add(ctx context.Context, tx *changelog.Tx, rows []*access.Row) error {
	records := access.RecordsOf(rows)
	audiences, err := t.audiences(ctx, tx, records)
	if err != nil {
		return err
	}
	if err := t.linkGrown(ctx, tx, records, audiences); err != nil {
		return err
	}
	var entries []entry
	for i, record := range records {
		for _, l := range indexesOf(record) {
			t.gained(ctx, tx, entry{l, placeOf(record)})
		}
		entries = audiences[i].appendEntries(entries, rows[i])
	}
	t.insertEntries(ctx, tx, entries)
	return nil
}

// Refresh is Update for tweets that the caller has changed in bulk, and has no rows of.
func (t *Timeline) Refresh(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	rows, err := t.door.Unchecked(ctx, cache.Within(tx), seqs)
	if err != nil {
		return err
	}
	return t.Update(ctx, tx, paging.Present(rows)...)
}

// Update makes the entries of stored tweets what they should now be. It can be repeated safely.
func (t *Timeline) Update(ctx context.Context, tx *changelog.Tx, rows ...*access.Row) error {
	records := access.RecordsOf(rows)
	audiences, err := t.audiences(ctx, tx, records)
	if err != nil {
		return err
	}
	outdated, err := storedEntries(ctx, tx, access.Seqs(records))
	if err != nil {
		return err
	}
	var missing []entry
	for i, row := range rows {
		for _, wanted := range audiences[i].appendEntries(nil, row) {
			if outdated[wanted] {
				delete(outdated, wanted)
			} else {
				missing = append(missing, wanted)
			}
		}
	}
	if err := t.deleteEntries(ctx, tx, slices.Collect(maps.Keys(outdated))); err != nil {
		return err
	}
	t.insertEntries(ctx, tx, missing)
	return nil
}

// Remove takes out tweets that are deleted in this write.
func (t *Timeline) Remove(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	for _, record := range records {
		for _, l := range indexesOf(record) {
			t.lost(ctx, tx, entry{l, placeOf(record)})
		}
	}
	return t.deleteAll(ctx, tx, access.Seqs(records))
}

// Detach follows replies that this write has taken from their audience. The records are as they were before.
func (t *Timeline) Detach(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	for _, record := range records {
		if !record.IsSource(access.View) {
			touchAll(tx, sourceKind.of(record.Settings[access.View].Source))
		}
	}
	return t.Refresh(ctx, tx, access.Seqs(records))
}

// Disown follows tweets that this write has turned into placeholders. The records are as they were before.
func (t *Timeline) Disown(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	for _, record := range records {
		touchAll(tx, authorKind.of(record.AuthorID))
	}
	return t.Refresh(ctx, tx, access.Seqs(records))
}

func (t *Timeline) deleteAll(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	stored, err := storedEntries(ctx, tx, seqs)
	if err != nil {
		return err
	}
	return t.deleteEntries(ctx, tx, slices.Collect(maps.Keys(stored)))
}

// indexesOf gives those of a tweet's lists that are indexes of the tweets table.
func indexesOf(record *access.Record) []list {
	author, source := authorKind.of(record.AuthorID), record.Settings[access.View].Source
	switch {
	case record.ParentSeq == 0:
		return []list{author, rootList}
	case source == record.Seq:
		return []list{author, parentKind.of(record.ParentSeq)}
	default:
		return []list{author, parentKind.of(record.ParentSeq), sourceKind.of(source)}
	}
}

func storedEntries(ctx context.Context, tx *changelog.Tx, seqs []int64) (map[entry]bool, error) {
	stored := map[entry]bool{}
	return stored, database.InChunks(seqs, func(chunk []int64) error {
		var row entry
		query := "SELECT list, create_time, tweet_id FROM timeline_entries WHERE tweet_id IN " + database.Tuple(chunk...)
		return database.EachRow(ctx, tx.Client, query, []any{&row.list, &row.Time, &row.Seq}, func() { stored[row] = true })
	})
}

func (t *Timeline) insertEntries(ctx context.Context, tx *changelog.Tx, entries []entry) {
	// In the order of the key, neighbouring rows share the pages that they are written to.
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.list, b.list), newestFirst(b.Place, a.Place)) })
	rows := make([]string, len(entries))
	for i, e := range entries {
		t.gained(ctx, tx, e)
		rows[i] = database.Tuple(int64(e.list), e.Time, e.Seq)
	}
	tx.Insert("timeline_entries (list, create_time, tweet_id)", rows)
}

func (t *Timeline) deleteEntries(ctx context.Context, tx *changelog.Tx, entries []entry) error {
	for chunk := range slices.Chunk(entries, database.MaxTerms) {
		keys := make([]string, len(chunk))
		for i, e := range chunk {
			t.lost(ctx, tx, e)
			keys[i] = fmt.Sprintf("list = %d AND create_time = %d AND tweet_id = %d", e.list, e.Time, e.Seq)
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM timeline_entries WHERE "+strings.Join(keys, " OR ")); err != nil {
			return err
		}
	}
	return nil
}
