package access

import (
	"cmp"
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

// Category is a value of TweetCategory.
type Category string

// Body is the part of a tweet that an editor changes.
type Body struct {
	Title   *string
	Content string
	// Hashtags are the GivenHashtags that came as a list, then those found in the content.
	Hashtags      []string
	GivenHashtags int
	Category      *Category
	Location      *string
	Mentions      text.Mentions
}

// Row is a tweet with its text. Other packages get a stored one from a Tweet, which has been checked. The functions
// named Unchecked are the exception, for indexes and the operator's commands; test/layers lists who may call them.
type Row struct {
	Record
	Body
}

// Unchecked reads tweets with their texts, with nil for each that does not exist.
func (f *Facts) Unchecked(ctx context.Context, at cache.Snapshot, seqs []int64) ([]*Row, error) {
	return f.rows.GetAll(ctx, at, seqs)
}

// LoadUnchecked is Unchecked straight from the database, for up to database.ChunkSize tweets.
func LoadUnchecked(ctx context.Context, db *ent.Client, seqs []int64) (map[int64]*Row, error) {
	stored, err := db.Tweet.Query().Where(tweet.IDIn(seqs...)).All(ctx)
	rows := make(map[int64]*Row, len(stored))
	for _, one := range stored {
		rows[one.ID] = rowOf(one)
	}
	return rows, err
}

func rowOf(t *ent.Tweet) *Row {
	var footprint *Footprint
	if t.OccurAt != nil {
		footprint = &Footprint{OccurAt: *t.OccurAt, Kind: FootprintKind(t.FootprintKind), IsMilestone: t.IsMilestone}
	}
	return &Row{
		Record: Record{
			Seq: t.ID, ID: t.UUID, AuthorID: t.AuthorID, ParentSeq: t.ParentID, ParentTweetID: t.ParentUUID,
			RootSeq: t.RootID, StarterID: t.StarterID,
			Settings: [...]Setting{
				View: {List: t.ViewListID, Source: cmp.Or(t.ViewSourceID, t.ID)},
				Edit: {List: t.EditListID, Source: cmp.Or(t.EditSourceID, t.ID)},
			},
			KeptFromID: t.KeptFromID, PrivateWriterID: t.PrivateWriterID, Visibility: Visibility(t.Visibility),
			Footprint: footprint, IsDraft: t.IsDraft, ShowsList: t.ShowsList, IsClosed: t.IsClosed, IsOpening: t.IsOpening,
			Linked: t.Linked, Version: t.Version, EditorID: t.EditorID, CreateTime: t.CreateTime, UpdateTime: t.UpdateTime,
		},
		Body: Body{
			Title: t.Title, Content: t.Content, Hashtags: database.SplitLines(t.Hashtags), GivenHashtags: t.GivenHashtags,
			Category: (*Category)(t.Category), Location: t.Location, Mentions: text.Mentions(t.Mentions),
		},
	}
}

// RecordsOf leaves out the texts of some rows. A nil row has a nil record.
func RecordsOf(rows []*Row) []*Record {
	records := make([]*Record, len(rows))
	for i, row := range rows {
		if row != nil {
			records[i] = &row.Record
		}
	}
	return records
}

// Copy gives a row to change. It shares the hashtags, the footprint and the optional texts, which a write replaces but
// never alters.
func (r *Row) Copy() *Row {
	if r == nil {
		return nil
	}
	return new(*r)
}

// size estimates the row's bytes in memory.
func (r *Row) size() int {
	if r == nil {
		return 0
	}
	size := 336 + len(r.Content) + len(r.Mentions)
	for _, optional := range []*string{r.Title, r.Location} {
		if optional != nil {
			size += 16 + len(*optional)
		}
	}
	for _, hashtag := range r.Hashtags {
		size += 16 + len(hashtag)
	}
	return size
}
