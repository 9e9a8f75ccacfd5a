package tweet

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Create posts a tweet, as a reply if parentID is not nil.
func (t *Tweets) Create(
	ctx context.Context, viewer *access.Viewer, draft Draft, parentID *uuid.UUID, permissions Permissions,
) (*access.Tweet, error) {
	body, err := draft.Clean()
	if err := cmp.Or(viewer.SignedIn(), err); err != nil {
		return nil, err
	}
	id, err := uuid.NewV7()
	if err != nil {
		return nil, err
	}
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (_ *access.Record, err error) {
		made := New{
			Record:      &access.Record{Body: body, ID: id, AuthorID: viewer.ID, CreateTime: tx.Now, UpdateTime: tx.Now},
			Permissions: permissions,
		}
		if parentID != nil {
			if made.Parent, err = t.visible(ctx, cache.Within(tx), viewer, "parentTweetId", *parentID); err != nil {
				return nil, err
			}
		}
		for _, right := range access.Rights {
			if err := t.checkList(ctx, tx, viewer, right, permissions[right], access.List{}); err != nil {
				return nil, err
			}
		}
		if err := t.Insert(ctx, tx, []New{made}); err != nil || len(draft.ImageIDs) == 0 {
			return made.Record, err
		}
		return made.Record, t.Images.Attach(ctx, tx, made.Record, draft.ImageIDs)
	})
}

// New is a tweet to be stored.
type New struct {
	// Record has its body, id, author and times. Insert fills in the rest.
	*access.Record
	// Parent is stored already, or comes earlier in the same call of Insert.
	Parent      *access.Record
	Permissions Permissions
}

// Insert stores tweets. The caller has checked all that they refer to.
func (t *Tweets) Insert(ctx context.Context, tx *changelog.Tx, tweets []New) error {
	var lists []*access.List
	for _, made := range tweets {
		lists = append(lists, made.Permissions[:]...)
	}
	listIDs, err := storeLists(ctx, tx, lists)
	if err != nil {
		return err
	}
	records := make([]*access.Record, len(tweets))
	for i, made := range tweets {
		made.Seq, made.Version, made.EditorID = tx.NextTweetSeq(), 1, made.AuthorID
		if made.Parent != nil {
			made.ParentSeq, made.ParentTweetID = made.Parent.Seq, &made.Parent.ID
		}
		for _, right := range access.Rights {
			made.Settings[right] = settingOf(made.Seq, made.Parent, right, listIDs[made.Permissions[right]])
		}
		access.TouchNew(tx, made.Record)
		records[i] = made.Record
	}
	if err := database.InChunks(records, func(chunk []*access.Record) error { return insertRows(ctx, tx, chunk) }); err != nil {
		return err
	}
	if err := t.Engagements.RecountComments(ctx, tx, inheritedSources(records)...); err != nil {
		return err
	}
	return t.Timeline.Add(ctx, tx, records)
}

// insertRows is SQL by hand, because building the same statement with ent slows an import down.
func insertRows(ctx context.Context, tx *changelog.Tx, records []*access.Record) error {
	const columns = "id, uuid, author_id, create_time, parent_id, parent_uuid, view_list_id, edit_list_id, " +
		"view_source_id, edit_source_id, version, editor_id, update_time, title, content, hashtags, given_hashtags, " +
		"category, location"
	var values []any
	for _, r := range records {
		values = append(values, r.Seq, r.ID, r.AuthorID, r.CreateTime, database.Nullable(r.ParentSeq), r.ParentTweetID,
			database.Nullable(r.Settings[access.View].List), database.Nullable(r.Settings[access.Edit].List),
			sourceAbove(r, access.View), sourceAbove(r, access.Edit), r.Version, r.EditorID, r.UpdateTime,
			r.Title, r.Content, access.JoinHashtags(r.Hashtags), r.GivenHashtags, (*string)(r.Category), r.Location)
	}
	row := ",(?" + strings.Repeat(",?", strings.Count(columns, ",")) + ")"
	_, err := tx.ExecContext(ctx, "INSERT INTO tweets ("+columns+") VALUES "+strings.Repeat(row, len(records))[1:], values...)
	return err
}
