package group

import (
	"cmp"
	"context"

	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxNameLength = 255
	// maxCreated is the most groups that one person may have made and not deleted.
	maxCreated = 10_000
)

// CleanName checks a group's name and trims it.
func CleanName(typed string) (string, error) {
	name, err := text.Line("name", typed, maxNameLength)
	if err == nil && text.IsBlank(name) {
		err = fault.BadInput("name", "name is empty")
	}
	return name, err
}

// Create makes a group of the viewer's, inside a parent if parentID is not zero.
func (g *Groups) Create(
	ctx context.Context, viewer *access.Viewer, name string, members access.List, parentID int64,
) (*Group, error) {
	name, err := CleanName(name)
	if err := cmp.Or(viewer.SignedIn(), err); err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, g.log, func(ctx context.Context, tx *changelog.Tx) (*Group, error) {
		if parentID != 0 {
			if _, err := g.owned(ctx, tx, viewer, "parentGroupId", parentID); err != nil {
				return nil, err
			}
			if err := markUpdated(ctx, tx, parentID); err != nil {
				return nil, err
			}
		}
		if err := g.RequireReadable(ctx, tx, viewer, "groupIds", members.GroupIDs); err != nil {
			return nil, err
		}
		if err := g.refuseBlocked(ctx, tx, viewer, members.UserIDs); err != nil {
			return nil, err
		}
		if made, err := tx.Group.Query().Where(createdBy(viewer.ID)).Count(ctx); err != nil {
			return nil, err
		} else if made >= maxCreated {
			return nil, fault.BadInput("name", "you have %d groups, which is the limit; remove one first", made)
		}
		id, err := database.NextID(ctx, tx.Client, entgroup.Table)
		if err != nil {
			return nil, err
		}
		made := &Group{ID: id, Name: name, CreatorID: viewer.ID, ParentID: parentID, CreatedAt: tx.Now, UpdatedAt: tx.Now}
		if err := g.Insert(ctx, tx, made, members); err != nil {
			return nil, err
		}
		if err := RequireRoom(ctx, tx, parentID); err != nil {
			return nil, err
		}
		return made, g.raiseAdded(tx, viewer, id, members)
	})
}

// Insert stores a group whose id is free and whose name is clean. The caller has checked its creator, and the groups
// that it names, and ends with RequireRoom.
func (g *Groups) Insert(ctx context.Context, tx *changelog.Tx, made *Group, members access.List) error {
	tx.Touch(groupKind.Of(made.ID))
	err := tx.Group.Create().SetID(made.ID).SetName(made.Name).SetCreatorID(made.CreatorID).
		SetNillableParentID(database.Nullable(made.ParentID)).
		SetCreateTime(made.CreatedAt).SetUpdateTime(made.UpdatedAt).Exec(ctx)
	if err != nil {
		return err
	}
	if made.ParentID != 0 {
		if err := g.hold(ctx, tx, made.ParentID, access.List{GroupIDs: []int64{made.ID}}); err != nil {
			return err
		}
	}
	return g.hold(ctx, tx, made.ID, members)
}

// owned gives a group that the viewer may change.
func (g *Groups) owned(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, field string, id int64,
) (*Group, error) {
	groups, err := g.readableWithin(ctx, tx, viewer, field, id)
	if err != nil {
		return nil, err
	}
	if groups[0].CreatorID != viewer.ID {
		return nil, fault.Forbidden("only the owner of group %d may change it; if they have left, an administrator can assign one", id)
	}
	return groups[0], nil
}
