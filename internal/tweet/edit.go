package tweet

import (
	"context"
	"reflect"

	"github.com/google/uuid"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Edit lets an editor apply a change to a tweet's text. expectedVersion may be nil.
func (t *Tweets) Edit(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, expectedVersion *int, change func(*Draft),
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
		draft := draftOf(record.Body)
		change(&draft)
		body, err := draft.Clean()
		if err != nil {
			return nil, err
		}
		return record, t.revise(ctx, tx, viewer, record, expectedVersion, body)
	})
}

// revise gives the record a new body and keeps the old one. A body that is no different makes no new version.
func (t *Tweets) revise(
	ctx context.Context, tx *changelog.Tx, editor *access.Viewer,
	record *access.Record, expectedVersion *int, body access.Body,
) error {
	if expectedVersion != nil && *expectedVersion != record.Version {
		return fault.Conflict("expectedVersion",
			"the tweet is at version %d, not %d; read it again before editing", record.Version, *expectedVersion)
	}
	if reflect.DeepEqual(body, record.Body) {
		return nil
	}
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
