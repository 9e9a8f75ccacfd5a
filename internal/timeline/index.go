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
)

// entry is a row of timeline_entries.
type entry struct {
	list list
	Place
}

// Add enters tweets that were stored in this write.
func (t *Timeline) Add(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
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
		entries = audiences[i].appendEntries(entries, record)
	}
	t.insertEntries(ctx, tx, entries)
	return nil
}

// Update makes the entries of stored tweets what they should now be. It can be repeated safely.
func (t *Timeline) Update(ctx context.Context, tx *changelog.Tx, records ...*access.Record) error {
	audiences, err := t.audiences(ctx, tx, records)
	if err != nil {
		return err
	}
	outdated, err := storedEntries(ctx, tx, records)
	if err != nil {
		return err
	}
	var missing []entry
	for i, record := range records {
		for _, wanted := range audiences[i].appendEntries(nil, record) {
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
	stored, err := storedEntries(ctx, tx, records)
	if err != nil {
		return err
	}
	return t.deleteEntries(ctx, tx, slices.Collect(maps.Keys(stored)))
}

// audience is a view source with the lists of those who may see what is under it.
type audience struct {
	source *access.Record
	lists  []list
}

// audiences gives each record's audience. Records under one source share theirs.
func (t *Timeline) audiences(ctx context.Context, tx *changelog.Tx, records []*access.Record) ([]*audience, error) {
	sources, err := t.door.Sources(ctx, cache.Within(tx), access.View, records)
	if err != nil {
		return nil, err
	}
	audiences := make([]*audience, len(records))
	bySource := map[int64]*audience{}
	var restricted []*audience
	var listIDs []int64
	for i, source := range sources {
		if bySource[source.Seq] == nil {
			a := &audience{source: source, lists: []list{publicList}}
			if id := source.Settings[access.View].List; id != 0 {
				restricted, listIDs = append(restricted, a), append(listIDs, id)
			}
			bySource[source.Seq] = a
		}
		audiences[i] = bySource[source.Seq]
	}
	viewLists, err := t.door.Lists.GetAll(ctx, cache.Within(tx), listIDs)
	if err != nil {
		return nil, err
	}
	for i, a := range restricted {
		a.lists = []list{userKind.of(a.source.AuthorID)}
		for _, id := range viewLists[i].UserIDs {
			if id != a.source.AuthorID {
				a.lists = append(a.lists, userKind.of(id))
			}
		}
		for _, id := range viewLists[i].GroupIDs {
			a.lists = append(a.lists, groupKind.of(id))
		}
	}
	return audiences, nil
}

// appendEntries adds every entry that a tweet with this audience should have.
func (a *audience) appendEntries(entries []entry, record *access.Record) []entry {
	if record.IsDraft {
		return entries
	}
	at, isSource := placeOf(record), record.Seq == a.source.Seq
	for _, l := range a.lists {
		// Authors find their own tweets in the list of what they wrote.
		if (isSource || !a.source.Linked) && l != userKind.of(record.AuthorID) {
			entries = append(entries, entry{l, at})
		}
		if isSource && a.source.Linked {
			entries = append(entries, entry{l, Place{Time: linkTime, Seq: record.Seq}})
		}
	}
	for _, hashtag := range record.Hashtags {
		entries = append(entries, entry{hashtagList(hashtag), at})
	}
	if record.Category != nil {
		entries = append(entries, entry{categoryList(*record.Category), at})
	}
	if record.Location != nil {
		entries = append(entries, entry{locationList(*record.Location), at})
	}
	return entries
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

func storedEntries(ctx context.Context, tx *changelog.Tx, records []*access.Record) (map[entry]bool, error) {
	stored := map[entry]bool{}
	return stored, database.InChunks(records, func(chunk []*access.Record) error {
		seqs := make([]int64, len(chunk))
		for i, record := range chunk {
			seqs[i] = record.Seq
		}
		var row entry
		query := "SELECT list, create_time, tweet_id FROM timeline_entries WHERE tweet_id IN " + database.Tuple(seqs...)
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
