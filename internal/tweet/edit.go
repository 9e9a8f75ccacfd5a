package tweet

import (
	"context"
	"reflect"
	"slices"

	"github.com/google/uuid"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Change is one edit of a tweet.
type Change struct {
	// Apply alters a draft of the tweet as it stands.
	Apply func(*Draft)
	// SetsImages says that Apply gives the draft its images, which only the author may do.
	SetsImages bool
}

// Edit lets an editor make a change to a tweet. expectedVersion may be nil.
func (t *Tweets) Edit(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, expectedVersion *int, change Change,
) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Record, error) {
		record, err := t.visible(ctx, cache.Within(tx), viewer, "id", id)
		if err != nil {
			return nil, err
		}
		if allowed, err := t.Door.Judge(cache.Within(tx), viewer).Allows(ctx, access.Edit, record); err != nil {
			return nil, err
		} else if !allowed {
			return nil, fault.Forbidden("only the author, and those on the tweet's edit list, may edit it")
		}
		if change.SetsImages && record.AuthorID != viewer.ID {
			return nil, fault.Forbidden("only the author may change a tweet's images; leave imageIds out")
		}
		if err := requireVersion(record, expectedVersion); err != nil {
			return nil, err
		}
		attached, err := t.Images.Attached(ctx, tx, record.Seq)
		if err != nil {
			return nil, err
		}
		draft := draftOf(record.Body, attached)
		change.Apply(&draft)
		body, err := draft.Clean()
		if err != nil {
			return nil, err
		}
		if change.SetsImages && !slices.Equal(draft.ImageIDs, attached) {
			if err := t.Images.Attach(ctx, tx, record, draft.ImageIDs); err != nil {
				return nil, err
			}
		} else if reflect.DeepEqual(body, record.Body) {
			return record, nil
		}
		return record, t.revise(ctx, tx, viewer, record, body)
	})
}

func requireVersion(record *access.Record, expectedVersion *int) error {
	if expectedVersion != nil && *expectedVersion != record.Version {
		return fault.Conflict("expectedVersion",
			"the tweet is at version %d, not %d; read it again before editing", record.Version, *expectedVersion)
	}
	return nil
}

// revise makes a new version of the record with this body, and keeps the old one.
func (t *Tweets) revise(
	ctx context.Context, tx *changelog.Tx, editor *access.Viewer, record *access.Record, body access.Body,
) error {
	if err := keepRevision(ctx, tx, record); err != nil {
		return err
	}
	record.Body, record.Version, record.EditorID, record.UpdateTime = body, record.Version+1, editor.ID, tx.Now
	access.TouchTweets(tx, record.Seq)
	update := tx.Tweet.Update().Where(enttweet.ID(record.Seq)).
		SetVersion(record.Version).SetEditorID(record.EditorID).SetUpdateTime(record.UpdateTime).
		SetContent(body.Content).SetHashtags(access.JoinHashtags(body.Hashtags)).SetGivenHashtags(body.GivenHashtags)
	database.SetOrClear(body.Title, update.SetTitle, update.ClearTitle)
	database.SetOrClear((*string)(body.Category), update.SetCategory, update.ClearCategory)
	database.SetOrClear(body.Location, update.SetLocation, update.ClearLocation)
	if err := update.Exec(ctx); err != nil {
		return err
	}
	return t.Timeline.Update(ctx, tx, record)
}
