package tweet

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Permissions are a tweet's own settings.
type Permissions struct {
	// Lists has one for each right. A nil list inherits.
	Lists [len(access.Rights)]*access.List
	// ShowsList lets the audience read the view list.
	ShowsList bool
	// KeepsAudience stands in for a view list that a reply has kept, and that its author may not read.
	KeepsAudience bool
}

// UserField is the API's name for the users of a right's list.
func UserField(right access.Right) string { return right.Name() + "PermissionsUserIds" }

// GroupField is the API's name for the groups of a right's list.
func GroupField(right access.Right) string { return right.Name() + "PermissionsGroupIds" }

const keepField = "keepAudience"

// Set gives a right its list. With inheritance on, an edit list is dropped, which only leaves editors out. Dropping a
// view list would let in people whom the author left out, so that is refused.
func (p *Permissions) Set(right access.Right, inherit bool, userIDs, groupIDs []int64) error {
	field := UserField(right)
	if len(userIDs) == 0 {
		field = GroupField(right)
	}
	switch isEmpty := len(userIDs)+len(groupIDs) == 0; {
	case right == access.View && p.KeepsAudience && (inherit || !isEmpty):
		return fault.BadInput(keepField, "%s goes with inheritViewPermissions: false, and no view list", keepField)
	case right == access.View && inherit && !isEmpty:
		return fault.BadInput(field,
			"%s is given while inheritViewPermissions is true; set that to false, or leave the list out", field)
	case inherit:
		return nil
	}
	p.Lists[right] = new(access.NewList(userIDs, groupIDs))
	return cmp.Or(access.CheckLength(UserField(right), len(userIDs)), access.CheckLength(GroupField(right), len(groupIDs)))
}

// Permissions gives the author the settings of a tweet, less any deleted groups. It gives anyone else nil.
func (t *Tweets) Permissions(ctx context.Context, viewer *access.Viewer, tweet *access.Tweet) (*Permissions, error) {
	if tweet.AuthorID != viewer.ID {
		return nil, nil
	}
	permissions := &Permissions{KeepsAudience: tweet.KeptFromID != 0, ShowsList: tweet.ShowsList && tweet.KeptFromID == 0}
	for _, right := range access.Rights {
		id := tweet.Settings[right].List
		if tweet.Visibility == access.Detached || right == access.View && permissions.KeepsAudience {
			permissions.Lists[right] = &access.List{}
		} else if id != 0 {
			list, err := t.Door.Lists.LatestOne(ctx, id)
			if err != nil {
				return nil, err
			}
			if list.GroupIDs, err = t.Groups.Undeleted(ctx, list.GroupIDs); err != nil {
				return nil, err
			}
			permissions.Lists[right] = &list
		}
	}
	return permissions, nil
}

// SetPermissions replaces both settings of a tweet, for it and for the replies that inherit from it.
func (t *Tweets) SetPermissions(
	ctx context.Context, viewer *access.Viewer, id uuid.UUID, permissions Permissions,
) (*access.Tweet, error) {
	for {
		var mustWait bool
		changed, err := t.write(ctx, viewer, func(ctx context.Context, tx *changelog.Tx) (*access.Row, error) {
			row, err := t.own(ctx, tx, viewer, id, "change a tweet's permissions")
			if mustWait = err == nil && row.IsOpening; mustWait || err != nil {
				return row, err
			}
			if err := t.authorizeReshare(ctx, tx, viewer, &row.Record, permissions); err != nil {
				return nil, err
			}
			return row, t.Reshare(ctx, tx, row, permissions)
		})
		if err != nil || !changed.IsOpening {
			return changed, err
		}
		// That may be an earlier change, which comes first: otherwise this one would miss the replies that it has dealt with.
		if err := t.finishOpening(context.WithoutCancel(ctx), changed.Seq); err != nil {
			return nil, err
		}
		if !mustWait {
			return t.Door.Require(ctx, viewer, id)
		}
	}
}

// authorizeReshare keeps someone who was taken off a list from getting back in by giving their reply a list of its own.
func (t *Tweets) authorizeReshare(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, record *access.Record, permissions Permissions,
) error {
	at := cache.Within(tx)
	if letsInherit := record.KeptFromID != 0 && permissions.Lists[access.View] == nil; !letsInherit {
		audience, err := t.Door.Audience(ctx, at, record)
		if err != nil {
			return err
		}
		if isIn, err := t.Door.Judge(at, viewer).IsIn(ctx, audience); err != nil {
			return err
		} else if !isIn && audience.SetterID == 0 {
			return refusals[access.Removed]
		} else if !isIn {
			return refusals[access.CannotView]
		}
	}
	return t.checkLists(ctx, tx, viewer, record, permissions)
}

// checkLists checks what the lists add to a tweet's own. What was there may stay, even if its author has since left a group.
func (t *Tweets) checkLists(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, record *access.Record, permissions Permissions,
) (err error) {
	if permissions.KeepsAudience && record.KeptFromID == 0 {
		return fault.BadInput(keepField, "%s is only for a reply that has kept its audience; this one has not", keepField)
	}
	for _, right := range access.Rights {
		list, id := permissions.Lists[right], record.Settings[right].List
		if list == nil {
			continue
		}
		var current access.List
		if id != 0 && (right != access.View || record.KeptFromID == 0) {
			if current, err = t.Door.Lists.Get(ctx, cache.Within(tx), id); err != nil {
				return err
			}
		}
		if err := t.Accounts.Require(ctx, tx, UserField(right), idset.Without(list.UserIDs, current.UserIDs)); err != nil {
			return err
		}
		added := idset.Without(list.GroupIDs, current.GroupIDs)
		if err := t.Groups.RequireReadable(ctx, tx, viewer, GroupField(right), added); err != nil {
			return err
		}
	}
	return nil
}
