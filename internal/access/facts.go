package access

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Facts are the stored things that the rule reads. Each is a single edge, never a flattened membership, so that a
// write outdates only what it names.
type Facts struct {
	// Tweets are by sequence number, with nil for one that does not exist.
	Tweets *cache.Table[int64, *Record]
	// Seqs are the sequence numbers of tweet ids, with zero for one that does not exist.
	Seqs  *cache.Table[uuid.UUID, int64]
	Lists *cache.Table[int64, List]
	// Shuns are by user.
	Shuns *cache.Table[int64, Shuns]

	groupsOfUser  *cache.Table[int64, []int64]
	nestings      *cache.Table[int64, []nesting]
	replyTallies  *cache.Table[int64, []tally]
	authorTallies *cache.Table[int64, []tally]
}

func newFacts(c *cache.Cache) Facts {
	idsSize := func(ids []int64) int { return 8 * cap(ids) }
	return Facts{
		Tweets: cache.NewTable(c, cache.Spec[int64, *Record]{
			Name: "tweet", Percent: 20, Topic: tweetKind.Of, Load: loadTweets, Size: (*Record).Size, ForWrite: (*Record).clone,
		}),
		Seqs: cache.NewTable(c, cache.Spec[uuid.UUID, int64]{
			Name: "tweet-id", Percent: 4, Topic: tweetIDTopic, Load: loadSeqs, ForWrite: func(seq int64) int64 { return seq },
		}),
		Lists: cache.NewTable(c, cache.Spec[int64, List]{
			Name: "list", Percent: 4, Topic: listKind.Of, Load: loadLists,
			ForWrite: List.Clone,
			Size:     func(list List) int { return idsSize(list.UserIDs) + idsSize(list.GroupIDs) },
		}),
		Shuns: cache.NewTable(c, cache.Spec[int64, Shuns]{
			Name: "shuns", Percent: 3, Topic: shunsKind.Of, Load: loadShuns, ForWrite: func(s Shuns) Shuns { return s },
			Size: func(s Shuns) int { return 72 + idsSize(s.Blocks) + idsSize(s.BlockedBy) + idsSize(s.Mutes) },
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
			Load: tallyBy("parent_id", "0", "TRUE"),
		}),
		authorTallies: cache.NewTable(c, cache.Spec[int64, []tally]{
			Name: "authored", Percent: 2, Topic: authoredKind.Of, Size: talliesSize,
			Load: tallyBy("author_id", "view_source_id", "NOT is_draft"),
		}),
	}
}

// Find reads the tweet with this id, or nil.
func (f *Facts) Find(ctx context.Context, at cache.Snapshot, id uuid.UUID) (*Record, error) {
	seq, err := f.Seqs.Get(ctx, at, id)
	if seq == 0 || err != nil {
		return nil, err
	}
	return f.Tweets.Get(ctx, at, seq)
}

// Keep spares this node from loading a tweet that it has just written. The record must not change afterwards.
func (f *Facts) Keep(ctx context.Context, tx *changelog.Tx, record *Record) {
	f.Tweets.Put(ctx, tx, record.Seq, record)
	f.Seqs.Put(ctx, tx, record.ID, record.Seq)
}

// Sources reads the source of each record for one right. A nil record has a nil source.
func (f *Facts) Sources(ctx context.Context, at cache.Snapshot, right Right, records []*Record) ([]*Record, error) {
	inherits := func(record *Record) bool { return record != nil && record.Settings[right].Source != record.Seq }
	var above []int64
	for _, record := range records {
		if inherits(record) {
			above = append(above, record.Settings[right].Source)
		}
	}
	if len(above) == 0 {
		return records, nil
	}
	loaded, err := f.Tweets.GetAll(ctx, at, above)
	if err != nil {
		return nil, err
	}
	sources := make([]*Record, len(records))
	for i, record := range records {
		if sources[i] = record; inherits(record) {
			sources[i], loaded = loaded[0], loaded[1:]
		}
	}
	return sources, nil
}

func loadTweets(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]*Record, error) {
	rows, err := db.Tweet.Query().Where(tweet.IDIn(seqs...)).All(ctx)
	records := make(map[int64]*Record, len(rows))
	for _, row := range rows {
		records[row.ID] = RecordOf(row)
	}
	return records, err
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
