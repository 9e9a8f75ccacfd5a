package access

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/erasure"
	"github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Facts are the stored things that the rule reads. Each is a single edge, never a flattened membership, so that a
// write outdates only what it names.
type Facts struct {
	// Seqs are the sequence numbers of tweet ids, with zero for one that does not exist.
	Seqs  *cache.Table[uuid.UUID, int64]
	Lists *cache.Table[int64, List]
	// Shuns are by user.
	Shuns *cache.Table[int64, Shuns]

	// rows are by sequence number, with nil for one that does not exist.
	rows *cache.Table[int64, *Row]
	// erasures has one key, zero: the sorted set of those whose accounts are being deleted.
	erasures      *cache.Table[int64, []int64]
	groupsOfUser  *cache.Table[int64, []int64]
	nestings      *cache.Table[int64, []nesting]
	replyTallies  *cache.Table[int64, []tally]
	authorTallies *cache.Table[int64, []tally]
}

func newFacts(c *cache.Cache) Facts {
	idsSize := func(ids []int64) int { return 8 * cap(ids) }
	return Facts{
		rows: cache.NewTable(c, cache.Spec[int64, *Row]{
			Name: "tweet", Percent: 20, Topic: tweetKind.Of, Load: LoadUnchecked, Size: (*Row).size, ForWrite: (*Row).Copy,
		}),
		erasures: cache.NewTable(c, cache.Spec[int64, []int64]{
			Name: "erasures", Percent: 1, Topic: erasuresKind.Of, Load: loadErasures, Size: idsSize, ForWrite: slices.Clone[[]int64],
		}),
		Seqs: cache.NewTable(c, cache.Spec[uuid.UUID, int64]{
			Name: "tweet-id", Percent: 3, Topic: tweetIDTopic, Load: loadSeqs, ForWrite: func(seq int64) int64 { return seq },
		}),
		Lists: cache.NewTable(c, cache.Spec[int64, List]{
			Name: "list", Percent: 4, Topic: listKind.Of, Load: loadLists,
			ForWrite: List.Clone,
			Size:     func(list List) int { return idsSize(list.UserIDs) + idsSize(list.GroupIDs) },
		}),
		Shuns: cache.NewTable(c, cache.Spec[int64, Shuns]{
			Name: "shuns", Percent: 3, Topic: shunsKind.Of, Load: loadShuns, ForWrite: func(s Shuns) Shuns { return s },
			Size: func(s Shuns) int {
				return 96 + idsSize(s.Blocks) + idsSize(s.BlockedBy) + idsSize(s.Mutes) + idsSize(s.MutedConversations)
			},
		}),
		groupsOfUser: cache.NewTable(c, cache.Spec[int64, []int64]{
			Name: "memberships", Percent: 3, Topic: membershipKind.Of, Size: idsSize,
			Load: database.Edges("memberships", "user_id", "group_id"),
		}),
		nestings: cache.NewTable(c, cache.Spec[int64, []nesting]{
			Name: "nestings", Percent: 1, Topic: nestingKind.Of, Load: loadNestings,
			Size: func(block []nesting) int { return 16 * cap(block) },
		}),
		replyTallies: cache.NewTable(c, cache.Spec[int64, []tally]{
			Name: "replies", Percent: 3, Topic: repliesKind.Of, Size: talliesSize,
			Load: tallyBy("parent_id", "0", "0", "TRUE"),
		}),
		authorTallies: cache.NewTable(c, cache.Spec[int64, []tally]{
			Name: "authored", Percent: 2, Topic: authoredKind.Of, Size: talliesSize,
			Load: tallyBy("author_id", "starter_id", "view_source_id", "NOT is_draft"),
		}),
	}
}

// Records reads tweets without their texts, with nil for each that does not exist.
func (f *Facts) Records(ctx context.Context, at cache.Snapshot, seqs []int64) ([]*Record, error) {
	rows, err := f.rows.GetAll(ctx, at, seqs)
	return RecordsOf(rows), err
}

// Record is Records for one tweet.
func (f *Facts) Record(ctx context.Context, at cache.Snapshot, seq int64) (*Record, error) {
	row, err := f.rows.Get(ctx, at, seq)
	if row == nil {
		return nil, err
	}
	return &row.Record, nil
}

// Find is Record for the ids that clients know.
func (f *Facts) Find(ctx context.Context, at cache.Snapshot, id uuid.UUID) (*Record, error) {
	seq, err := f.Seqs.Get(ctx, at, id)
	if seq == 0 || err != nil {
		return nil, err
	}
	return f.Record(ctx, at, seq)
}

// Keep spares this node from loading a tweet that it has just written. The row must not change afterwards.
func (f *Facts) Keep(ctx context.Context, tx *changelog.Tx, row *Row) {
	f.rows.Put(ctx, tx, row.Seq, row)
	f.Seqs.Put(ctx, tx, row.ID, row.Seq)
}

// Sources reads the source of each record for one right. It is nil for a nil record, and once it has been removed.
func (f *Facts) Sources(ctx context.Context, at cache.Snapshot, right Right, records []*Record) ([]*Record, error) {
	return f.above(ctx, at, records, func(r *Record) int64 { return r.Settings[right].Source })
}

// above reads the tweet that each record points to, which is often the record itself.
func (f *Facts) above(ctx context.Context, at cache.Snapshot, records []*Record, seqOf func(*Record) int64) ([]*Record, error) {
	var seqs []int64
	for _, record := range records {
		if record != nil && seqOf(record) != record.Seq {
			seqs = append(seqs, seqOf(record))
		}
	}
	if len(seqs) == 0 {
		return records, nil
	}
	loaded, err := f.rows.GetAll(ctx, at, seqs)
	if err != nil {
		return nil, err
	}
	found := slices.Clone(records)
	for i, record := range records {
		if record != nil && seqOf(record) != record.Seq {
			if found[i] = nil; loaded[0] != nil {
				found[i] = &loaded[0].Record
			}
			loaded = loaded[1:]
		}
	}
	return found, nil
}

func loadErasures(ctx context.Context, db *ent.Client, _ []int64) (map[int64][]int64, error) {
	ids, err := db.Erasure.Query().Order(erasure.ByID()).IDs(ctx)
	return map[int64][]int64{0: ids}, err
}

func loadSeqs(ctx context.Context, db *ent.Client, ids []uuid.UUID) (map[uuid.UUID]int64, error) {
	rows, err := db.Tweet.Query().Where(tweet.UUIDIn(ids...)).Select(tweet.FieldUUID).All(ctx)
	seqs := make(map[uuid.UUID]int64, len(rows))
	for _, row := range rows {
		seqs[row.UUID] = row.ID
	}
	return seqs, err
}

func loadLists(ctx context.Context, db *ent.Client, ids []int64) (map[int64]List, error) {
	users, err := database.Edges("access_list_users", "access_list_id", "user_id")(ctx, db, ids)
	if err != nil {
		return nil, err
	}
	groups, err := database.Edges("access_list_groups", "access_list_id", "group_id")(ctx, db, ids)
	lists := make(map[int64]List, len(ids))
	for _, id := range ids {
		lists[id] = List{UserIDs: users[id], GroupIDs: groups[id]}
	}
	return lists, err
}
