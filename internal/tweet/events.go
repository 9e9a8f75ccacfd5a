package tweet

import (
	"context"
	"slices"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
	"github.com/pharos-server/pharos/internal/text"
)

var grantKinds = [...]event.Kind{access.View: event.ViewGranted, access.Edit: event.EditGranted}

// tellEditHeirs is a job because no index leads from a tweet to those that inherit its edit list.
const tellEditHeirs outbox.Kind[event.Event] = "tell repliers of new editors"

// raisePosted is for a tweet that others can now first see. The kind is how its parent's author hears of it.
func (t *Tweets) raisePosted(tx *changelog.Tx, row *access.Row, parent *access.Record, kind event.Kind) error {
	record := &row.Record
	if record.IsDraft {
		return nil
	}
	posted := event.About(record, record.AuthorID, "")
	if posted.Type = "tweet.created"; parent != nil {
		posted.Kind, posted.UserID = kind, parent.AuthorID
	}
	events := append([]event.Event{posted}, mentioned(row, record.AuthorID, "")...)
	if record.Footprint != nil {
		events = append(events, event.About(record, record.AuthorID, event.NewFootprint))
	}
	for _, right := range access.Rights {
		events = append(events, granted(record, right, 0)...)
	}
	return t.Events.Raise(tx, events...)
}

func (t *Tweets) raiseEdited(tx *changelog.Tx, old, row *access.Row) error {
	if row.IsDraft {
		return nil
	}
	edited := event.About(&row.Record, row.EditorID, event.Edited)
	edited.Type, edited.UserID, edited.Subject = "tweet.edited", row.AuthorID, int64(row.Version)
	return t.Events.Raise(tx, append(mentioned(row, row.EditorID, old.Mentions), edited)...)
}

// raiseViewChange leaves it to the worker to find whether the new audience is wider. Moved are the replies that the
// change gave another source.
func (t *Tweets) raiseViewChange(
	ctx context.Context, tx *changelog.Tx, record *access.Record, before access.Setting, was, will access.Audience, moved []int64,
) (err error) {
	if record.IsDraft {
		return nil
	}
	if err := t.Events.Raise(tx, granted(record, access.View, before.List)...); was.Everyone || err != nil {
		return err
	}
	change := event.About(record, record.AuthorID, event.AudienceWidened)
	change.Before = event.Audience{ListID: was.ListID, AuthorID: was.SetterID}
	change.After, change.Subject = event.Audience{ListID: will.ListID, AuthorID: will.SetterID}, will.ListID
	if record.Settings[access.View].Source != before.Source {
		return t.tellRepliers(tx, change, moved)
	}
	if change.LastSeq, err = lastSeq(ctx, tx); err != nil {
		return err
	}
	return t.Events.Raise(tx, change)
}

// raiseEditChange is raiseViewChange for the edit lists that applied before and after, of which zero is none.
func (t *Tweets) raiseEditChange(
	ctx context.Context, tx *changelog.Tx, record *access.Record, before access.Setting, was, will int64, moved []int64,
) (err error) {
	if record.IsDraft {
		return nil
	}
	if err := t.Events.Raise(tx, granted(record, access.Edit, before.List)...); will == 0 || will == was || err != nil {
		return err
	}
	change := event.About(record, record.AuthorID, event.EditorAdded)
	change.Before.ListID, change.After.ListID, change.Subject = was, will, will
	if record.Settings[access.Edit].Source != before.Source {
		return t.tellRepliers(tx, change, moved)
	}
	if isAnswered, err := tx.Tweet.Query().Where(enttweet.ParentID(record.Seq)).Exist(ctx); !isAnswered {
		return err
	}
	if change.LastSeq, err = lastSeq(ctx, tx); err != nil {
		return err
	}
	return tellEditHeirs.Add(ctx, tx, change)
}

func (t *Tweets) tellEditHeirs(ctx context.Context, change event.Event) error {
	heirs, err := database.IDs(ctx, t.DB.Client, access.HeirsSQL(access.Edit, []int64{change.TweetSeq}))
	if err != nil {
		return err
	}
	heirs = slices.DeleteFunc(heirs, func(seq int64) bool { return seq > change.LastSeq })
	return t.inSteps(ctx, heirs, func(_ context.Context, tx *changelog.Tx, chunk []int64) error {
		return t.tellRepliers(tx, change, chunk)
	})
}

// tellRepliers raises an event for the authors of some replies.
func (t *Tweets) tellRepliers(tx *changelog.Tx, news event.Event, replies []int64) error {
	var events []event.Event
	for news.Heirs = range slices.Chunk(replies, repliesPerWrite) {
		events = append(events, news)
	}
	return t.Events.Raise(tx, events...)
}

func lastSeq(ctx context.Context, tx *changelog.Tx) (int64, error) {
	next, err := database.NextID(ctx, tx.Client, enttweet.Table)
	return next - 1, err
}

func granted(record *access.Record, right access.Right, listBefore int64) []event.Event {
	grant := event.About(record, record.AuthorID, grantKinds[right])
	if grant.Before.ListID, grant.After.ListID = listBefore, record.Settings[right].List; grant.After.ListID == 0 {
		return nil
	}
	return []event.Event{grant}
}

func mentioned(row *access.Row, writerID int64, already text.Mentions) []event.Event {
	if row.Mentions == already {
		return nil
	}
	mention := event.About(&row.Record, writerID, event.Mention)
	mention.Members.UserIDs = idset.Without(row.Mentions.Decode().IDs(), already.Decode().IDs())
	if len(mention.Members.UserIDs) == 0 {
		return nil
	}
	return []event.Event{mention}
}
