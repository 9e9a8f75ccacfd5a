package tweet

import (
	"context"
	"reflect"

	"entgo.io/ent/dialect/sql"
	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/revision"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
)

// Revision is one version of a tweet's text, with who wrote it and when.
type Revision struct {
	access.Body
	Version    int
	EditorID   int64
	CreateTime int64
}

// Revisions pages a tweet's versions for its author, the present one first. It gives anyone else nil.
func (t *Tweets) Revisions(
	ctx context.Context, viewer *access.Viewer, tweet *access.Tweet, request paging.Request,
) (*paging.Page[*Revision], error) {
	list, err := t.Cursors.List("revisions "+tweet.ID.String(), request)
	if tweet.AuthorID != viewer.ID || err != nil {
		return nil, err
	}
	var revisions []*Revision
	before := int(list.AfterID())
	if before == 0 {
		before = tweet.Version
		revisions = append(revisions,
			&Revision{Body: tweet.Body, Version: tweet.Version, EditorID: tweet.EditorID, CreateTime: tweet.UpdateTime})
	}
	if before > 1 {
		rows, err := t.DB.Client.Revision.Query().Where(revision.TweetID(tweet.Seq), revision.VersionLT(before)).
			Order(revision.ByVersion(sql.OrderDesc())).Limit(list.Limit + 1).
			Modify(database.ByIndex("revision_tweet_id_version")).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			revisions = append(revisions, RevisionOf(row))
		}
	}
	return paging.Cut(list, revisions, func(last *Revision) []int64 { return []int64{int64(last.Version)} }), nil
}

// Restore lets the author bring back an earlier version's text, as a new version. The images stay as they are.
func (t *Tweets) Restore(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, version int, expectedVersion *int,
) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
		record, err := t.own(ctx, tx, viewer, id, "restore a revision")
		if err != nil {
			return nil, err
		}
		if err := t.require(ctx, tx, viewer, access.Edit, &record.Record); err != nil {
			return nil, err
		}
		restored := *record
		if version != record.Version {
			row, err := tx.Revision.Query().Where(revision.TweetID(record.Seq), revision.Version(version)).Only(ctx)
			if ent.IsNotFound(err) {
				return nil, fault.NotFound("version", "the tweet has versions 1 to %d, and no version %d", record.Version, version)
			} else if err != nil {
				return nil, err
			}
			restored.Body = RevisionOf(row).Body
		}
		if err := requireVersion(record, expectedVersion); err != nil || reflect.DeepEqual(restored.Body, record.Body) {
			return record, err
		}
		attached, err := t.Images.Attached(ctx, tx, record.Seq)
		if err != nil {
			return nil, err
		}
		return &restored, t.revise(ctx, tx, viewer.ID, record, &restored, attached)
	})
}

// KeepRevision stores a tweet as it stands as one of its earlier versions.
func KeepRevision(ctx context.Context, tx *changelog.Tx, r *access.Row) error {
	return tx.Revision.Create().SetTweetID(r.Seq).SetVersion(r.Version).SetEditorID(r.EditorID).SetUpdateTime(r.UpdateTime).
		SetNillableTitle(r.Title).SetContent(r.Content).
		SetHashtags(database.JoinLines(r.Hashtags)).SetGivenHashtags(r.GivenHashtags).
		SetNillableCategory((*string)(r.Category)).SetNillableLocation(r.Location).SetMentions(string(r.Mentions)).Exec(ctx)
}

// RevisionOf converts a row.
func RevisionOf(row *ent.Revision) *Revision {
	return &Revision{
		Body: access.Body{
			Title: row.Title, Content: row.Content, Hashtags: database.SplitLines(row.Hashtags),
			GivenHashtags: row.GivenHashtags, Category: (*access.Category)(row.Category), Location: row.Location,
			Mentions: text.Mentions(row.Mentions),
		},
		Version: row.Version, EditorID: row.EditorID, CreateTime: row.UpdateTime,
	}
}
