package group

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent/membership"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// maxSubgroups is the most groups directly inside one.
const maxSubgroups = 10_000

// AddMembers puts users and groups into a group. Those that are there already are left as they are.
func (g *Groups) AddMembers(ctx context.Context, viewer *access.Viewer, id int64, members access.List) (*Group, error) {
	return g.change(ctx, viewer, id, func(ctx context.Context, tx *changelog.Tx, _ *Group) error {
		var listed []int64
		err := tx.Membership.Query().Where(membership.GroupID(id), membership.UserIDIn(members.UserIDs...)).
			Select(membership.FieldUserID).Scan(ctx, &listed)
		if err != nil {
			return err
		}
		var held []int64
		err = tx.Nesting.Query().Where(nesting.HolderID(id), nesting.SubgroupIDIn(members.GroupIDs...)).
			Select(nesting.FieldSubgroupID).Scan(ctx, &held)
		if err != nil {
			return err
		}
		added := access.List{
			UserIDs:  idset.Without(members.UserIDs, idset.Of(listed)),
			GroupIDs: idset.Without(members.GroupIDs, idset.Of(held)),
		}
		if err := g.RequireReadable(ctx, tx, viewer, "groupIds", added.GroupIDs); err != nil {
			return err
		}
		if err := g.refuseBlocked(ctx, tx, viewer, added.UserIDs); err != nil {
			return err
		}
		if err := refuseLeavers(ctx, tx, viewer, id, added.UserIDs); err != nil {
			return err
		}
		if err := g.hold(ctx, tx, id, added); err != nil {
			return err
		}
		if len(added.GroupIDs) > 0 {
			if err := RequireRoom(ctx, tx, id); err != nil {
				return err
			}
		}
		return g.raiseAdded(tx, viewer, id, added)
	})
}

func (g *Groups) raiseAdded(tx *changelog.Tx, viewer *access.Viewer, id int64, added access.List) error {
	if len(added.UserIDs)+len(added.GroupIDs) == 0 {
		return nil
	}
	return g.Events.Raise(tx, event.Event{Kind: event.AddedToGroup, ActorID: viewer.ID, Subject: id, Members: added})
}

// RemoveMembers takes users and groups out of a group.
func (g *Groups) RemoveMembers(
	ctx context.Context, viewer *access.Viewer, id int64, members access.List,
) (*Group, error) {
	return g.change(ctx, viewer, id, func(ctx context.Context, tx *changelog.Tx, _ *Group) error {
		return release(ctx, tx, id, members)
	})
}

// Leave takes the viewer out of a group that lists them directly.
func (g *Groups) Leave(ctx context.Context, viewer *access.Viewer, id int64) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	return g.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		found, err := g.readableWithin(ctx, tx, viewer, "id", id)
		if err != nil {
			return err
		}
		if direct, err := tx.Membership.Query().Where(membership.GroupID(id), membership.UserID(viewer.ID)).Count(ctx); err != nil {
			return err
		} else if direct == 0 {
			return g.sayWhichToLeave(ctx, tx, viewer, id)
		}
		if err := markUpdated(ctx, tx, id); err != nil {
			return err
		}
		if found[0].CreatorID != viewer.ID {
			respond(tx, viewer.ID, id, left)
		}
		return release(ctx, tx, id, access.List{UserIDs: []int64{viewer.ID}})
	})
}

// sayWhichToLeave refuses a viewer who is a member through nesting. One who is no member has nothing to leave.
func (g *Groups) sayWhichToLeave(ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, id int64) error {
	const mostNamed = 10
	within, err := withSubgroups(ctx, tx.Client, id)
	if err != nil {
		return err
	}
	ids, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
		"SELECT group_id FROM memberships WHERE user_id = %d AND group_id IN %s ORDER BY 1", viewer.ID, database.Tuple(within...)))
	if len(ids) == 0 || err != nil {
		return err
	}
	groups, err := g.groups.GetAll(ctx, cache.Within(tx), ids[:min(len(ids), mostNamed)])
	if err != nil {
		return err
	}
	names := make([]string, len(groups))
	for i, through := range groups {
		names[i] = fmt.Sprintf("%q (id %d)", through.Name, through.ID)
	}
	if len(ids) > mostNamed {
		names = append(names, fmt.Sprintf("%d more", len(ids)-mostNamed))
	}
	return fault.Forbidden("you are a member through a group inside this one: leave %s instead", strings.Join(names, " and "))
}

// hold adds members that the group does not have yet. Its caller ends with RequireRoom.
func (g *Groups) hold(ctx context.Context, tx *changelog.Tx, id int64, members access.List) error {
	if err := g.accounts.Require(ctx, tx, "userIds", members.UserIDs); err != nil {
		return err
	}
	if len(members.GroupIDs) > 0 {
		if err := refuseCycle(ctx, tx, id, members.GroupIDs); err != nil {
			return err
		}
	}
	touchMembers(tx, members)
	users, groups := database.AppendEdges(nil, id, members.UserIDs), database.AppendEdges(nil, id, members.GroupIDs)
	tx.Insert("memberships (group_id, user_id)", users)
	tx.Insert("nestings (holder_id, subgroup_id)", groups)
	return nil
}

// refuseCycle refuses subgroups that would close a cycle. No other write runs meanwhile.
func refuseCycle(ctx context.Context, tx *changelog.Tx, id int64, subgroups []int64) error {
	above, err := access.WalkNestings(ctx, tx.Client, []int64{id}, access.Up)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(above, func(holder int64) bool { return idset.Has(subgroups, holder) }); i >= 0 {
		return fault.BadInput("groupIds", "group %d would end up inside itself: a cycle is not allowed", above[i])
	}
	return nil
}

// RequireRoom refuses a write that has left one of these groups with too many inside it. Zero is no group. It comes last,
// so that an import counts once for many rows.
func RequireRoom(ctx context.Context, tx *changelog.Tx, holderIDs ...int64) error {
	return database.InChunks(idset.Without(idset.Of(holderIDs), []int64{0}), func(chunk []int64) error {
		over, err := database.IDs(ctx, tx.Client, fmt.Sprintf(
			"SELECT holder_id FROM nestings WHERE holder_id IN %s GROUP BY 1 HAVING COUNT(*) > %d",
			database.Tuple(chunk...), maxSubgroups))
		if len(over) > 0 {
			return fault.BadInput("groupIds", "a group holds at most %d groups directly", maxSubgroups)
		}
		return err
	})
}

func release(ctx context.Context, tx *changelog.Tx, id int64, members access.List) error {
	touchMembers(tx, members)
	err := database.InChunks(members.UserIDs, func(chunk []int64) error {
		_, err := tx.Membership.Delete().Where(membership.GroupID(id), membership.UserIDIn(chunk...)).Exec(ctx)
		return err
	})
	if err != nil {
		return err
	}
	return database.InChunks(members.GroupIDs, func(chunk []int64) error {
		_, err := tx.Nesting.Delete().Where(nesting.HolderID(id), nesting.SubgroupIDIn(chunk...)).Exec(ctx)
		return err
	})
}

func touchMembers(tx *changelog.Tx, members access.List) {
	access.TouchMembers(tx, members)
	for _, id := range members.GroupIDs {
		tx.Touch(groupKind.Of(id)) // for its ParentID
	}
}
