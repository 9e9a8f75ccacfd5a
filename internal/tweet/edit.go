package tweet

import (
	"context"
	"reflect"

	"github.com/google/uuid"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Change is one edit of a tweet.
type Change struct {
	// Apply alters a draft of the tweet as it stands.
	Apply func(*Draft) error
	// AuthorOnly, unless it is empty, completes "only the author may" for a change to more than the text.
	AuthorOnly string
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
		if change.AuthorOnly != "" && record.AuthorID != viewer.ID {
			return nil, fault.Forbidden("only the author may %s", change.AuthorOnly)
		}
		if err := requireVersion(record, expectedVersion); err != nil {
			return nil, err
		}
		attached, err := t.Images.Attached(ctx, tx, record.Seq)
		if err != nil {
			return nil, err
		}
		draft, edited := draftOf(record, attached), *record
		if err := change.Apply(&draft); err != nil {
			return nil, err
		}
		if edited.Body, err = draft.Clean(); err != nil {
			return nil, err
		}
		if edited.Footprint = draft.Footprint; !draft.Images.Equal(attached) {
			if err := t.Images.Attach(ctx, tx, record, draft.Images); err != nil {
				return nil, err
			}
		} else if reflect.DeepEqual(&edited, record) {
			return record, nil
		}
		return &edited, t.revise(ctx, tx, viewer, record, &edited, draft.Images)
	})
}

func requireVersion(record *access.Record, expectedVersion *int) error {
	if expectedVersion != nil && *expectedVersion != record.Version {
		return fault.Conflict("expectedVersion",
			"the tweet is at version %d, not %d; read it again before editing", record.Version, *expectedVersion)
	}
	return nil
}

// revise stores a changed copy of a record as its next version, and keeps the old one.
func (t *Tweets) revise(
	ctx context.Context, tx *changelog.Tx, editor *access.Viewer, old, record *access.Record, images media.Set,
) error {
	if err := RequireSubstance(record, images); err != nil {
		return err
	}
	if err := KeepRevision(ctx, tx, old); err != nil {
		return err
	}
	body := record.Body
	record.Version, record.EditorID, record.UpdateTime = old.Version+1, editor.ID, tx.Now
	access.TouchTweets(tx, record.Seq)
	update := tx.Tweet.Update().Where(enttweet.ID(record.Seq)).
		SetVersion(record.Version).SetEditorID(record.EditorID).SetUpdateTime(record.UpdateTime).
		SetContent(body.Content).SetHashtags(database.JoinLines(body.Hashtags)).SetGivenHashtags(body.GivenHashtags)
	database.SetOrClear(body.Title, update.SetTitle, update.ClearTitle)
	database.SetOrClear((*string)(body.Category), update.SetCategory, update.ClearCategory)
	database.SetOrClear(body.Location, update.SetLocation, update.ClearLocation)
	if f := record.Footprint; f != nil {
		update.SetOccurAt(f.OccurAt).SetFootprintKind(string(f.Kind)).SetIsMilestone(f.IsMilestone)
	}
	if err := update.Exec(ctx); err != nil {
		return err
	}
	if err := t.announce(ctx, tx, Changed, record); err != nil {
		return err
	}
	if err := t.raiseEdited(tx, old, record); err != nil {
		return err
	}
	return t.Timeline.Update(ctx, tx, record)
}
