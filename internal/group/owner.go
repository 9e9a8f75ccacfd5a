package group

import (
	"cmp"
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxReasonLength = 1000
	// isActive is an SQL condition on a user u.
	isActive = "(u.deleted = 0 AND u.suspended_reason IS NULL)"
)

// Ownerless is what an administrator sees of a group whose owner is deleted or suspended.
type Ownerless struct {
	ID, CreatorID int64
	Name          string
}

// HandOver makes a member the group's owner.
func (g *Groups) HandOver(ctx context.Context, viewer *access.Viewer, id, userID int64) (*Group, error) {
	return g.change(ctx, viewer, id, func(ctx context.Context, tx *changelog.Tx, handed *Group) error {
		if err := g.setOwner(ctx, tx, handed, "userId", userID); err != nil {
			return err
		}
		return g.refuseBlocked(ctx, tx, viewer, []int64{userID})
	})
}

// AssignOwner lets an administrator make a member the owner of an ownerless group.
func (g *Groups) AssignOwner(ctx context.Context, viewer *access.Viewer, id, userID int64, reason *string) error {
	reason, badReason := text.OptionalBody("reason", reason, maxReasonLength)
	if err := cmp.Or(g.accounts.RequireAdmin(ctx, viewer, "give a group an owner"), badReason); err != nil {
		return err
	}
	return g.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if found, err := findOwnerless(ctx, tx.Client, fmt.Sprint("g.id = ", id), 1); len(found) == 0 || err != nil {
			return cmp.Or(err, ident.NotFound("id", "ownerless group", id))
		}
		assigned, err := g.groups.Get(ctx, cache.Within(tx), id)
		if err != nil {
			return err
		}
		if err := g.setOwner(ctx, tx, assigned, "memberId", userID); err != nil {
			return err
		}
		if active, err := anyActive(ctx, tx.Client, fmt.Sprint(userID)); !active || err != nil {
			return cmp.Or(err, fault.BadInput("memberId", "user %d is suspended or deleted, and so cannot run a group", userID))
		}
		if err := save(ctx, tx, assigned); err != nil {
			return err
		}
		act := audit.Act{Action: audit.GroupOwnerAssigned, ActorID: viewer.ID, SubjectID: userID, GroupID: id, Reason: reason}
		if err := audit.Record(ctx, tx, act); err != nil {
			return err
		}
		return g.Events.Raise(tx, event.Event{Kind: event.GroupOwnerAssigned, ActorID: viewer.ID, Subject: id})
	})
}

// setOwner changes the group in hand, which the caller saves. Both people keep their response to it. Otherwise a
// stranger could pass a group off as someone's own by giving it to them.
func (g *Groups) setOwner(ctx context.Context, tx *changelog.Tx, of *Group, field string, userID int64) error {
	memberOf, err := g.door.Judge(cache.Within(tx), &access.Viewer{ID: userID}).Groups(ctx)
	if !idset.Has(memberOf, of.ID) || err != nil {
		return cmp.Or(err, fault.BadInput(field, "a group can be handed only to one of its members"))
	}
	if userID == of.CreatorID {
		return nil
	}
	given, err := g.responses.GetAll(ctx, cache.Within(tx), []int64{of.CreatorID, userID})
	if err != nil {
		return err
	}
	former, err := tx.User.Get(ctx, of.CreatorID)
	if err != nil {
		return err
	}
	if given[0].accept(former.ID, of) && !former.Deleted {
		respond(tx, former.ID, of.ID, accepted)
	}
	if given[1][of.ID] == "" {
		respond(tx, userID, of.ID, pending)
	}
	of.CreatorID = userID
	return nil
}

// AllOwnerless pages, by id, the ownerless groups that hold anything.
func (g *Groups) AllOwnerless(
	ctx context.Context, viewer *access.Viewer, request paging.Request,
) (*paging.Page[*Ownerless], error) {
	list, err := g.cursors.List("ownerless groups", request)
	if err := cmp.Or(g.accounts.RequireAdmin(ctx, viewer, "list ownerless groups"), err); err != nil {
		return nil, err
	}
	found, err := findOwnerless(ctx, g.db.Client, fmt.Sprintf("g.id > %d AND %s", list.AfterID(), holdsAnything), list.Limit+1)
	if err != nil {
		return nil, err
	}
	return paging.Cut(list, found, func(last *Ownerless) []int64 { return []int64{last.ID} }), nil
}

// OneOwnerless gives the group with this id if it is ownerless, or nil.
func (g *Groups) OneOwnerless(ctx context.Context, viewer *access.Viewer, id int64) (*Ownerless, error) {
	if err := g.accounts.RequireAdmin(ctx, viewer, "read an ownerless group"); err != nil {
		return nil, err
	}
	found, err := findOwnerless(ctx, g.db.Client, fmt.Sprint("g.id = ", id), 1)
	if len(found) == 0 {
		return nil, err
	}
	return found[0], err
}

// Candidates pages the users that a group lists. It reaches into the groups inside, which are other people's, only if none
// of those users could be the owner.
func (g *Groups) Candidates(ctx context.Context, of *Ownerless, request paging.Request) (*paging.Page[*account.User], error) {
	direct, err := anyActive(ctx, g.db.Client, fmt.Sprint("SELECT user_id FROM memberships WHERE group_id = ", of.ID))
	if err != nil {
		return nil, err
	}
	return g.Members(ctx, &Group{ID: of.ID}, direct, request)
}

func findOwnerless(ctx context.Context, db *ent.Client, condition string, limit int) (found []*Ownerless, err error) {
	var row Ownerless
	query := fmt.Sprintf("SELECT g.id, g.creator_id, g.name FROM `groups` g JOIN users u ON u.id = g.creator_id "+
		"WHERE g.deleted = 0 AND NOT %s AND %s ORDER BY g.id LIMIT %d", isActive, condition, limit)
	err = database.EachRow(ctx, db, query, []any{&row.ID, &row.CreatorID, &row.Name}, func() { found = append(found, new(row)) })
	return found, err
}

// anyActive reports whether any of the users that some SQL lists is neither deleted nor suspended.
func anyActive(ctx context.Context, db *ent.Client, userIDs string) (bool, error) {
	found, err := database.IDs(ctx, db, "SELECT u.id FROM users u WHERE u.id IN ("+userIDs+") AND "+isActive+" LIMIT 1")
	return len(found) > 0, err
}
