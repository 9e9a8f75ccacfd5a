package timeline

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// audience is a view source with the lists of those who may see what is under it.
type audience struct {
	source *access.Record
	lists  []list
}

// audiences gives each record's audience. Records under one source share theirs.
func (t *Timeline) audiences(ctx context.Context, tx *changelog.Tx, records []*access.Record) ([]*audience, error) {
	at := cache.Within(tx)
	sources, err := t.door.Sources(ctx, at, access.View, records)
	if err != nil {
		return nil, err
	}
	decided, err := t.door.Audiences(ctx, at, sources...)
	if err != nil {
		return nil, err
	}
	lists := map[access.Audience][]list{}
	for _, who := range decided {
		lists[who] = nil
	}
	distinct := slices.Collect(maps.Keys(lists))
	members, err := t.door.MembersOf(ctx, at, distinct...)
	if err != nil {
		return nil, err
	}
	for i, who := range distinct {
		lists[who] = listsOf(members[i])
	}
	audiences, bySource, linked := make([]*audience, len(records)), map[int64]*audience{}, map[access.Audience]bool{}
	for i, source := range sources {
		source, who := cmp.Or(source, records[i]), decided[i] // if it has been removed, the reply has no audience
		if audiences[i] = bySource[source.Seq]; audiences[i] != nil {
			continue
		}
		a := &audience{source: source, lists: lists[who]}
		if source.KeptFromID != 0 && len(a.lists) > narrowAudience {
			if !linked[who] {
				if err := t.linkKept(ctx, tx, who.ListID, a.lists); err != nil {
					return nil, err
				}
			}
			a.lists, linked[who] = []list{keptKind.of(who.ListID)}, true
		}
		audiences[i], bySource[source.Seq] = a, a
	}
	return audiences, nil
}

func listsOf(members access.Members) []list {
	if members.Everyone {
		return []list{publicList}
	}
	return groupKind.appendOf(userKind.appendOf(nil, members.UserIDs), members.GroupIDs)
}

// appendEntries adds every entry that a tweet with this audience should have.
func (a *audience) appendEntries(entries []entry, row *access.Row) []entry {
	if row.IsDraft {
		return entries
	}
	at, isSource := placeOf(&row.Record), row.Seq == a.source.Seq
	for _, l := range a.lists {
		// Authors find their own tweets in the list of what they wrote.
		if (isSource || !a.source.Linked) && l != userKind.of(row.AuthorID) {
			entries = append(entries, entry{l, at})
		}
		if isSource && a.source.Linked {
			entries = append(entries, entry{l, Place{Time: linkTime, Seq: row.Seq}})
		}
	}
	for _, hashtag := range row.Hashtags {
		entries = append(entries, entry{hashtagList(hashtag), at})
	}
	if row.Category != nil {
		entries = append(entries, entry{categoryList(*row.Category), at})
	}
	if row.Location != nil {
		entries = append(entries, entry{locationList(*row.Location), at})
	}
	return entries
}
