package tweet

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/social"
)

// Post is a tweet that a person asks to make.
type Post struct {
	Draft
	Permissions Permissions
	// ParentID is nil unless it is a reply. ParentField is the name that the API gives it.
	ParentID    *uuid.UUID
	ParentField string
	// Key, unless nil, lets the post be sent again without being made twice.
	Key *string
	// Notice is how the parent's author hears of it, if not as a plain reply.
	Notice event.Kind
	// Also, if set, runs in the same write once the tweet is stored, and can refuse it.
	Also func(context.Context, *changelog.Tx, New) error
}

// Create posts a tweet. A footprint begins as a draft.
func (t *Tweets) Create(ctx context.Context, viewer *access.Viewer, post Post) (*access.Tweet, error) {
	body, err := post.Clean()
	record := &access.Record{Body: body, AuthorID: viewer.ID, Footprint: post.Footprint, IsDraft: post.Footprint != nil}
	if err := cmp.Or(viewer.SignedIn(), err, RequireSubstance(record, post.Images)); err != nil {
		return nil, err
	}
	if record.ID, err = newID(viewer.ID, post.Key); err != nil {
		return nil, err
	}
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (_ *access.Record, err error) {
		if earlier, err := t.postedBefore(ctx, tx, record, post); earlier != nil || err != nil {
			return earlier, err
		}
		record.CreateTime, record.UpdateTime = tx.Now, tx.Now
		made := New{Record: record, Permissions: post.Permissions}
		if post.ParentID != nil {
			if made.Parent, err = t.visible(ctx, cache.Within(tx), viewer, post.ParentField, *post.ParentID); err != nil {
				return nil, err
			}
			if err := access.RequirePublished(post.ParentField, made.Parent.IsDraft); err != nil {
				return nil, err
			}
		}
		for _, right := range access.Rights {
			if err := t.checkList(ctx, tx, viewer, right, post.Permissions[right], access.List{}); err != nil {
				return nil, err
			}
		}
		if err := t.Insert(ctx, tx, []New{made}); err != nil {
			return nil, err
		}
		if !post.Images.IsEmpty() {
			err = t.Images.Attach(ctx, tx, record, post.Images)
		}
		if err == nil && post.Also != nil {
			err = post.Also(ctx, tx, made)
		}
		if err != nil {
			return nil, err
		}
		return record, t.raisePosted(tx, record, made.Parent, cmp.Or(post.Notice, event.Reply))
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
	listIDs, err := t.storeLists(ctx, tx, lists)
	if err != nil {
		return err
	}
	records := make([]*access.Record, len(tweets))
	for i, made := range tweets {
		made.Seq, made.Version, made.EditorID = tx.NextTweetSeq(), max(made.Version, 1), cmp.Or(made.EditorID, made.AuthorID)
		if made.Parent != nil {
			made.ParentSeq, made.ParentTweetID = made.Parent.Seq, new(made.Parent.ID) // not to keep the parent in memory
		}
		for _, right := range access.Rights {
			made.Settings[right] = settingOf(made.Seq, made.Parent, right, listIDs[made.Permissions[right]])
		}
		t.Door.TouchNew(ctx, tx, made.Record)
		records[i] = made.Record
	}
	insertRows(tx, records...)
	if err := requireRoomForFootprints(ctx, tx, records); err != nil {
		return err
	}
	if err := t.announce(ctx, tx, Added, records...); err != nil {
		return err
	}
	social.RecountComments(tx, inheritedSources(records)...)
	return t.Timeline.Add(ctx, tx, records)
}

// insertRows is SQL by hand, because building the same statement with ent slows an import down.
func insertRows(tx *changelog.Tx, records ...*access.Record) {
	const columns = "id, uuid, author_id, create_time, parent_id, parent_uuid, view_list_id, edit_list_id, " +
		"view_source_id, edit_source_id, version, editor_id, update_time, title, content, hashtags, given_hashtags, " +
		"category, location, is_draft, occur_at, footprint_kind, is_milestone"
	var values []any
	for _, r := range records {
		values = append(values, r.Seq, r.ID, r.AuthorID, r.CreateTime, database.Nullable(r.ParentSeq), r.ParentTweetID,
			database.Nullable(r.Settings[access.View].List), database.Nullable(r.Settings[access.Edit].List),
			sourceAbove(r, access.View), sourceAbove(r, access.Edit), r.Version, r.EditorID, r.UpdateTime,
			r.Title, r.Content, database.JoinLines(r.Hashtags), r.GivenHashtags, (*string)(r.Category), r.Location, r.IsDraft)
		if f := r.Footprint; f != nil {
			values = append(values, f.OccurAt, string(f.Kind), f.IsMilestone)
		} else {
			values = append(values, nil, nil, false)
		}
	}
	tx.InsertValues("tweets ("+columns+")", values...)
}
