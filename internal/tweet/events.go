package tweet

import (
	"context"
	"slices"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

var grantKinds = [...]event.Kind{access.View: event.ViewGranted, access.Edit: event.EditGranted}

// raisePosted is for a tweet that others can now first see. The kind is how its parent's author hears of it.
func (t *Tweets) raisePosted(tx *changelog.Tx, record, parent *access.Record, kind event.Kind) error {
	if record.IsDraft {
		return nil
	}
	posted := event.About(record, record.AuthorID, "")
	if posted.Type = "tweet.created"; parent != nil {
		posted.Kind, posted.UserID = kind, parent.AuthorID
	}
	events := append([]event.Event{posted}, mentioned(record, record.AuthorID, nil)...)
	if record.Footprint != nil {
		events = append(events, event.About(record, record.AuthorID, event.NewFootprint))
	}
	for _, right := range access.Rights {
		events = append(events, granted(record, right, 0)...)
	}
	return t.Events.Raise(tx, events...)
}

func (t *Tweets) raiseEdited(tx *changelog.Tx, old, record *access.Record) error {
	if record.IsDraft {
		return nil
	}
	edited := event.About(record, record.EditorID, event.Edited)
	edited.Type, edited.UserID, edited.Subject = "tweet.edited", record.AuthorID, int64(record.Version)
	return t.Events.Raise(tx, append(mentioned(record, record.EditorID, mentionsIn(old)), edited)...)
}

// raiseReshared is for a change to one setting, which gave the moved replies another source.
func (t *Tweets) raiseReshared(
	ctx context.Context, tx *changelog.Tx, record *access.Record, right access.Right, before access.Setting, moved []int64,
) error {
	if record.IsDraft {
		return nil
	}
	events := granted(record, right, before.List)
	if right == access.View {
		changes, err := t.audienceChanges(ctx, tx, record, before, moved)
		if err != nil {
			return err
		}
		events = append(events, changes...)
	}
	return t.Events.Raise(tx, events...)
}

// audienceChanges leaves it to the worker to find whether the new audience is wider.
func (t *Tweets) audienceChanges(
	ctx context.Context, tx *changelog.Tx, record *access.Record, before access.Setting, moved []int64,
) (changes []event.Event, err error) {
	audience := func(setting access.Setting) (event.Audience, error) {
		if setting.Source == record.Seq {
			return event.Audience{ListID: setting.List, AuthorID: record.AuthorID}, nil
		}
		source, err := t.Door.Tweets.Get(ctx, cache.Within(tx), setting.Source)
		if err != nil {
			return event.Audience{}, err
		}
		return event.Audience{ListID: source.Settings[access.View].List, AuthorID: source.AuthorID}, nil
	}
	change, after := event.About(record, record.AuthorID, event.AudienceWidened), record.Settings[access.View]
	if change.Before, err = audience(before); change.Before.ListID == 0 || err != nil {
		return nil, err
	}
	if change.After, err = audience(after); err != nil {
		return nil, err
	}
	change.Subject = change.After.ListID
	if after.Source == before.Source {
		change.LastSeq, err = database.NextID(ctx, tx.Client, enttweet.Table)
		change.LastSeq--
		return []event.Event{change}, err
	}
	for heirs := range slices.Chunk(moved, database.ChunkSize) {
		change.Heirs = heirs
		changes = append(changes, change)
	}
	return changes, nil
}

func granted(record *access.Record, right access.Right, listBefore int64) []event.Event {
	grant := event.About(record, record.AuthorID, grantKinds[right])
	if grant.Before.ListID, grant.After.ListID = listBefore, record.Settings[right].List; grant.After.ListID == 0 {
		return nil
	}
	return []event.Event{grant}
}

func mentioned(record *access.Record, writerID int64, already []string) []event.Event {
	mention := event.About(record, writerID, event.Mention)
	mention.Names = slices.DeleteFunc(mentionsIn(record), func(name string) bool { return slices.Contains(already, name) })
	if len(mention.Names) == 0 {
		return nil
	}
	return []event.Event{mention}
}

func mentionsIn(record *access.Record) []string {
	if record.Title == nil {
		return text.FindMentions(record.Content)
	}
	return text.FindMentions(*record.Title + "\n" + record.Content)
}
