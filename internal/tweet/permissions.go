package tweet

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/social"
)

// Permissions are a tweet's own list for each right. A nil list inherits.
type Permissions [len(access.Rights)]*access.List

// UserField is the API's name for the users of a right's list.
func UserField(right access.Right) string { return rightNames[right] + "PermissionsUserIds" }

// GroupField is the API's name for the groups of a right's list.
func GroupField(right access.Right) string { return rightNames[right] + "PermissionsGroupIds" }

// rightNames begin both the API's fields and the columns.
var rightNames = [...]string{access.View: "view", access.Edit: "edit"}

// Set gives a right its list. A list sent with inheritance on is dropped unread.
func (p *Permissions) Set(right access.Right, inherit bool, userIDs, groupIDs []int64) error {
	if inherit {
		return nil
	}
	p[right] = new(access.NewList(userIDs, groupIDs))
	return cmp.Or(access.CheckLength(UserField(right), len(userIDs)), access.CheckLength(GroupField(right), len(groupIDs)))
}

// Permissions gives the author the lists of a tweet, less any deleted groups. It gives anyone else nil.
func (t *Tweets) Permissions(ctx context.Context, viewer *access.Viewer, tweet *access.Tweet) (*Permissions, error) {
	if tweet.AuthorID != viewer.ID {
		return nil, nil
	}
	var permissions Permissions
	for right, setting := range tweet.Settings {
		if setting.List == 0 {
			continue
		}
		list, err := t.Door.Lists.LatestOne(ctx, setting.List)
		if err != nil {
			return nil, err
		}
		if list.GroupIDs, err = t.Groups.Undeleted(ctx, list.GroupIDs); err != nil {
			return nil, err
		}
		permissions[right] = &list
	}
	return &permissions, nil
}

// SetPermissions replaces both settings of a tweet, for it and for every reply that inherits from it.
func (t *Tweets) SetPermissions(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, permissions Permissions,
) (*access.Tweet, error) {
	return t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Record, error) {
		record, err := t.own(ctx, tx, viewer, id, "change a tweet's permissions")
		if err != nil {
			return nil, err
		}
		for _, right := range access.Rights {
			if err := t.setList(ctx, tx, viewer, record, right, permissions[right]); err != nil {
				return nil, err
			}
		}
		return record, t.announce(ctx, tx, Changed, record)
	})
}

func (t *Tweets) setList(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer,
	record *access.Record, right access.Right, list *access.List,
) (err error) {
	at, before := cache.Within(tx), record.Settings[right]
	var current access.List
	if list != nil && before.List != 0 {
		if current, err = t.Door.Lists.Get(ctx, at, before.List); err != nil {
			return err
		}
	}
	if err := t.checkList(ctx, tx, viewer, right, list, current); err != nil {
		return err
	}
	ids, err := t.storeLists(ctx, tx, []*access.List{list})
	if ids[list] == before.List || err != nil {
		return err
	}
	var parent *access.Record
	if list == nil && record.ParentSeq != 0 {
		if parent, err = t.Door.Tweets.Get(ctx, at, record.ParentSeq); err != nil {
			return err
		}
	}
	after := settingOf(record.Seq, parent, right, ids[list])
	record.Settings[right] = after
	record.Linked = record.Linked && record.Settings[access.View].Source == record.Seq
	if err := t.storeSettings(ctx, tx, record); err != nil {
		return err
	}

	var moved []int64
	if after.Source != before.Source {
		if moved, err = repoint(ctx, tx, record.Seq, right, after.Source); err != nil {
			return err
		}
	}
	if err := t.raiseReshared(ctx, tx, record, right, before, moved); right != access.View || err != nil {
		return err
	}
	if after.Source != before.Source {
		social.RecountComments(tx, before.Source, after.Source)
	}
	return t.Timeline.Reshare(ctx, tx, record, moved)
}

// checkList checks what a list adds to the current one. What was there may stay, even if its author has since left a group.
func (t *Tweets) checkList(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, right access.Right, list *access.List, current access.List,
) error {
	if list == nil {
		return nil
	}
	if err := t.Accounts.Require(ctx, tx, UserField(right), idset.Without(list.UserIDs, current.UserIDs)); err != nil {
		return err
	}
	return t.Groups.RequireReadable(ctx, tx, viewer, GroupField(right), idset.Without(list.GroupIDs, current.GroupIDs))
}

func (t *Tweets) storeSettings(ctx context.Context, tx *changelog.Tx, record *access.Record) error {
	access.TouchPresence(tx, record)
	t.Door.Keep(ctx, tx, new(*record))
	update := tx.Tweet.Update().Where(enttweet.ID(record.Seq)).SetLinked(record.Linked)
	view, edit := record.Settings[access.View], record.Settings[access.Edit]
	database.SetOrClear(database.Nullable(view.List), update.SetViewListID, update.ClearViewListID)
	database.SetOrClear(database.Nullable(edit.List), update.SetEditListID, update.ClearEditListID)
	database.SetOrClear(sourceAbove(record, access.View), update.SetViewSourceID, update.ClearViewSourceID)
	database.SetOrClear(sourceAbove(record, access.Edit), update.SetEditSourceID, update.ClearEditSourceID)
	return update.Exec(ctx)
}
