package tweet

import (
	"cmp"
	"context"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/social"
)

// Reshare gives a stored tweet other settings, and changes the row to match. It checks no caller. If that leaves the row
// IsOpening, a job drops its view list within a minute or so, and until then it must get no other change.
func (t *Tweets) Reshare(ctx context.Context, tx *changelog.Tx, row *access.Row, permissions Permissions) error {
	if permissions.KeepsAudience {
		permissions.Lists[access.View] = nil
	}
	ids, err := t.storeLists(ctx, tx, permissions.Lists[:])
	if err != nil {
		return err
	}
	if !permissions.KeepsAudience {
		list := ids[permissions.Lists[access.View]]
		if err := t.setViewList(ctx, tx, row, list, permissions.ShowsList && list != 0); err != nil {
			return err
		}
	}
	return t.setEditList(ctx, tx, row, ids[permissions.Lists[access.Edit]])
}

func (t *Tweets) setViewList(ctx context.Context, tx *changelog.Tx, row *access.Row, list int64, shown bool) error {
	at, before := cache.Within(tx), row.Settings[access.View]
	if list == before.List && row.KeptFromID == 0 {
		if shown == row.ShowsList {
			return nil
		}
		row.ShowsList = shown
		return t.storeSettings(ctx, tx, row)
	}
	was, err := t.Door.Audience(ctx, at, &row.Record)
	if err != nil {
		return err
	}
	next := row.Record
	if next.Settings[access.View], err = t.settingFor(ctx, tx, &next, access.View, list); err != nil {
		return err
	}
	next.KeptFromID, next.ShowsList, next.Linked = 0, shown, next.Linked && next.IsSource(access.View)
	will, err := t.Door.Audience(ctx, at, &next)
	if err != nil {
		return err
	}
	if will.Everyone {
		if done, err := t.keepPrivateReplies(ctx, tx, row); !done || err != nil {
			return err
		}
		next.PrivateWriterID = 0 // its author has published it
	}
	row.Record = next
	moved, err := t.applySetting(ctx, tx, row, access.View, before)
	if err != nil {
		return err
	}
	if source := next.Settings[access.View].Source; source != before.Source {
		social.RecountComments(tx, before.Source, source)
	}
	if err := t.raiseViewChange(ctx, tx, &row.Record, before, was, will, moved); err != nil {
		return err
	}
	if err := t.announce(ctx, tx, Reshared, &row.Record); err != nil {
		return err
	}
	return t.Timeline.Reshare(ctx, tx, &row.Record, moved)
}

func (t *Tweets) setEditList(ctx context.Context, tx *changelog.Tx, row *access.Row, list int64) error {
	before := row.Settings[access.Edit]
	if list == before.List {
		return nil
	}
	was, err := t.editListOf(ctx, tx, &row.Record)
	if err != nil {
		return err
	}
	if row.Settings[access.Edit], err = t.settingFor(ctx, tx, &row.Record, access.Edit, list); err != nil {
		return err
	}
	will, err := t.editListOf(ctx, tx, &row.Record)
	if err != nil {
		return err
	}
	moved, err := t.applySetting(ctx, tx, row, access.Edit, before)
	if err != nil {
		return err
	}
	return t.raiseEditChange(ctx, tx, &row.Record, before, was, will, moved)
}

// editListOf gives the edit list that applies to a tweet, or zero.
func (t *Tweets) editListOf(ctx context.Context, tx *changelog.Tx, record *access.Record) (int64, error) {
	sources, err := t.Door.Sources(ctx, cache.Within(tx), access.Edit, []*access.Record{record})
	if err != nil || sources[0] == nil {
		return 0, err
	}
	return sources[0].Settings[access.Edit].List, nil
}

// settingFor is settingOf for a stored tweet.
func (t *Tweets) settingFor(
	ctx context.Context, tx *changelog.Tx, record *access.Record, right access.Right, list int64,
) (_ access.Setting, err error) {
	var parent *access.Record
	if list == 0 && record.ParentSeq != 0 {
		if parent, err = t.Door.Record(ctx, cache.Within(tx), record.ParentSeq); parent == nil {
			return access.Setting{}, cmp.Or(err, refusals[access.Removed])
		}
	}
	return settingOf(record.Seq, parent, right, list), nil
}

// applySetting stores a changed setting, and gives the replies that it has given another source.
func (t *Tweets) applySetting(
	ctx context.Context, tx *changelog.Tx, row *access.Row, right access.Right, before access.Setting,
) (moved []int64, err error) {
	source := row.Settings[right].Source
	if err := t.storeSettings(ctx, tx, row); source == before.Source || err != nil {
		return nil, err
	}
	return repoint(ctx, tx, row.Seq, right, source)
}

// storeSettings writes all that decides who may do what with a tweet.
func (t *Tweets) storeSettings(ctx context.Context, tx *changelog.Tx, row *access.Row) error {
	access.TouchPresence(tx, &row.Record)
	t.Door.Keep(ctx, tx, row.Copy())
	update := tx.Tweet.Update().Where(enttweet.ID(row.Seq)).SetLinked(row.Linked).SetIsOpening(row.IsOpening).
		SetKeptFromID(row.KeptFromID).SetPrivateWriterID(row.PrivateWriterID).SetShowsList(row.ShowsList).
		SetVisibility(int8(row.Visibility))
	view, edit := row.Settings[access.View], row.Settings[access.Edit]
	database.SetOrClear(database.Nullable(view.List), update.SetViewListID, update.ClearViewListID)
	database.SetOrClear(database.Nullable(edit.List), update.SetEditListID, update.ClearEditListID)
	database.SetOrClear(sourceAbove(&row.Record, access.View), update.SetViewSourceID, update.ClearViewSourceID)
	database.SetOrClear(sourceAbove(&row.Record, access.Edit), update.SetEditSourceID, update.ClearEditSourceID)
	return update.Exec(ctx)
}
