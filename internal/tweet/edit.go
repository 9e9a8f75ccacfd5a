package tweet

import (
	"cmp"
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
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
		row, err := t.visible(ctx, tx, viewer, "id", id)
		if err != nil {
			return nil, err
		}
		if err := t.require(ctx, tx, viewer, access.Edit, &row.Record); err != nil {
			return nil, err
		}
		if change.AuthorOnly != "" && row.AuthorID != viewer.ID {
			return nil, fault.Forbidden("only the author may %s", change.AuthorOnly)
		}
		if err := requireVersion(row, expectedVersion); err != nil {
			return nil, err
		}
		attached, err := t.Images.Attached(ctx, tx, row.Seq)
		if err != nil {
			return nil, err
		}
		draft, edited := draftOf(row, attached), *row
		if err := change.Apply(&draft); err != nil {
			return nil, err
		}
		if edited.Body, err = draft.Clean(); err != nil {
			return nil, err
		}
		if err := rebindMentions(ctx, tx.Client, row.Body, &edited.Body); err != nil {
			return nil, err
		}
		if edited.Footprint = draft.Footprint; !draft.Images.Equal(attached) {
			if err := t.Images.Attach(ctx, tx, &row.Record, draft.Images); err != nil {
				return nil, err
			}
		} else if reflect.DeepEqual(&edited, row) {
			return row, nil
		}
		return &edited, t.revise(ctx, tx, viewer.ID, row, &edited, draft.Images)
	})
}

// Overwrite gives a stored tweet the operator's text, footprint and images, as a new version. It checks no caller.
func (t *Tweets) Overwrite(ctx context.Context, tx *changelog.Tx, row, given *access.Row, images media.Set) (*access.Row, error) {
	edited := row.Copy()
	edited.Body, edited.Footprint = given.Body, given.Footprint
	if err := rebindMentions(ctx, tx.Client, row.Body, &edited.Body); err != nil {
		return nil, err
	}
	if err := t.Images.Attach(ctx, tx, &row.Record, images); err != nil {
		return nil, err
	}
	return edited, t.revise(ctx, tx, cmp.Or(given.EditorID, row.AuthorID), row, edited, images)
}

func requireVersion(row *access.Row, expectedVersion *int) error {
	if expectedVersion != nil && *expectedVersion != row.Version {
		return fault.Conflict("expectedVersion",
			"the tweet is at version %d, not %d; read it again before editing", row.Version, *expectedVersion)
	}
	return nil
}

// revise stores a changed copy of a tweet as its next version, and keeps the old one.
func (t *Tweets) revise(
	ctx context.Context, tx *changelog.Tx, editorID int64, old, row *access.Row, images media.Set,
) error {
	if err := RequireSubstance(row, images); err != nil {
		return err
	}
	if err := KeepRevision(ctx, tx, old); err != nil {
		return err
	}
	if err := t.notePrivateWords(ctx, tx, &row.Record, editorID); err != nil {
		return err
	}
	body := row.Body
	row.Version, row.EditorID, row.UpdateTime = old.Version+1, editorID, tx.Now
	access.TouchTweets(tx, row.Seq)
	update := tx.Tweet.Update().Where(enttweet.ID(row.Seq)).
		SetVersion(row.Version).SetEditorID(row.EditorID).SetUpdateTime(row.UpdateTime).
		SetContent(body.Content).SetHashtags(database.JoinLines(body.Hashtags)).SetGivenHashtags(body.GivenHashtags).
		SetMentions(string(body.Mentions)).SetPrivateWriterID(row.PrivateWriterID)
	database.SetOrClear(body.Title, update.SetTitle, update.ClearTitle)
	database.SetOrClear((*string)(body.Category), update.SetCategory, update.ClearCategory)
	database.SetOrClear(body.Location, update.SetLocation, update.ClearLocation)
	if f := row.Footprint; f != nil {
		update.SetOccurAt(f.OccurAt).SetFootprintKind(string(f.Kind)).SetIsMilestone(f.IsMilestone)
	}
	if err := update.Exec(ctx); err != nil {
		return err
	}
	if err := t.announce(ctx, tx, Edited, &row.Record); err != nil {
		return err
	}
	if err := t.raiseEdited(tx, old, row); err != nil {
		return err
	}
	return t.Timeline.Update(ctx, tx, row)
}

// AuthorizeAlt treats a change to the alt text of a tweet's image as the edit that it is.
func (t *Tweets) AuthorizeAlt(ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, seq int64) error {
	record, err := t.Door.Record(ctx, cache.Within(tx), seq)
	if err != nil {
		return err
	}
	if err := t.require(ctx, tx, viewer, access.Edit, record); err != nil {
		return err
	}
	noted := *record
	if err := t.notePrivateWords(ctx, tx, &noted, viewer.ID); noted.PrivateWriterID == record.PrivateWriterID || err != nil {
		return err
	}
	if record.PrivateWriterID != 0 {
		noted.PrivateWriterID = access.TwoWriters // the last editor's words are still there
	}
	access.TouchTweets(tx, seq)
	return tx.Tweet.Update().Where(enttweet.ID(seq)).SetPrivateWriterID(noted.PrivateWriterID).Exec(ctx)
}
