package group

import (
	"context"

	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// change runs a write on a group of the viewer's, and stores what it did to the name and the creator.
func (g *Groups) change(
	ctx context.Context, viewer *access.Viewer, id int64, apply func(context.Context, *changelog.Tx, *Group) error,
) (*Group, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, g.log, func(ctx context.Context, tx *changelog.Tx) (*Group, error) {
		changed, err := g.owned(ctx, tx, viewer, "id", id)
		if err != nil {
			return nil, err
		}
		if err := apply(ctx, tx, changed); err != nil {
			return nil, err
		}
		return changed, save(ctx, tx, changed)
	})
}

func save(ctx context.Context, tx *changelog.Tx, changed *Group) error {
	changed.UpdatedAt = tx.Now
	tx.Touch(groupKind.Of(changed.ID))
	return tx.Group.Update().Where(entgroup.ID(changed.ID)).
		SetName(changed.Name).SetCreatorID(changed.CreatorID).SetUpdateTime(tx.Now).Exec(ctx)
}

func markUpdated(ctx context.Context, tx *changelog.Tx, id int64) error {
	tx.Touch(groupKind.Of(id))
	return tx.Group.Update().Where(entgroup.ID(id)).SetUpdateTime(tx.Now).Exec(ctx)
}

// Rename gives a group another name.
func (g *Groups) Rename(ctx context.Context, viewer *access.Viewer, id int64, name string) (*Group, error) {
	return g.change(ctx, viewer, id, func(_ context.Context, _ *changelog.Tx, renamed *Group) (err error) {
		renamed.Name, err = CleanName(name)
		return err
	})
}

// Remove deletes a group. With no edges left it has no members, so it grants nothing wherever it is still listed.
func (g *Groups) Remove(ctx context.Context, viewer *access.Viewer, id int64) error {
	_, err := g.change(ctx, viewer, id, func(ctx context.Context, tx *changelog.Tx, removed *Group) error {
		removed.Name = ""
		return Dissolve(ctx, tx, id)
	})
	return err
}
