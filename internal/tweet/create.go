package tweet

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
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
	row := &access.Row{Body: body}
	row.AuthorID, row.Footprint, row.IsDraft = viewer.ID, post.Footprint, post.Footprint != nil
	if err := cmp.Or(viewer.SignedIn(), err, RequireSubstance(row, post.Images)); err != nil {
		return nil, err
	}
	if row.ID, err = newID(viewer.ID, post.Key); err != nil {
		return nil, err
	}
	if err := BindMentions(ctx, t.DB.Client, &row.Body); err != nil {
		return nil, err
	}
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (_ *access.Row, err error) {
		if earlier, err := t.postedBefore(ctx, tx, viewer, row, post); earlier != nil || err != nil {
			return earlier, err
		}
		made := New{Row: row.Copy(), Permissions: post.Permissions}
		if made.CreateTime, made.UpdateTime = tx.Now, tx.Now; post.ParentID != nil {
			if made.Parent, err = t.answerable(ctx, tx, viewer, post.ParentField, *post.ParentID); err != nil {
				return nil, err
			}
		}
		if err := t.checkLists(ctx, tx, viewer, &made.Record, post.Permissions); err != nil {
			return nil, err
		}
		if err := t.Insert(ctx, tx, []New{made}); err != nil {
			return nil, err
		}
		if !post.Images.IsEmpty() {
			err = t.Images.Attach(ctx, tx, &made.Record, post.Images)
		}
		if err == nil && post.Also != nil {
			err = post.Also(ctx, tx, made)
		}
		if err != nil {
			return nil, err
		}
		return made.Row, t.raisePosted(tx, made.Row, made.Parent, cmp.Or(post.Notice, event.Reply))
	})
}

// answerable gives a tweet that the viewer may reply to.
func (t *Tweets) answerable(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, field string, id uuid.UUID,
) (*access.Record, error) {
	parent, err := t.visible(ctx, tx, viewer, field, id)
	if err != nil {
		return nil, err
	}
	if err := access.RequirePublished(field, parent.IsDraft); err != nil {
		return nil, err
	}
	return &parent.Record, t.require(ctx, tx, viewer, access.Reply, &parent.Record)
}
