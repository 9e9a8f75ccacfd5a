package group

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
)

// Mine pages, by id, the groups that the viewer owns or is a member of, that pass a filter, and whose names hold some text.
func (g *Groups) Mine(
	ctx context.Context, viewer *access.Viewer, only Filter, named string, request paging.Request,
) (*paging.Page[*Group], error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	named, err := text.Line("name", named, maxNameLength)
	if err != nil {
		return nil, err
	}
	list, err := g.cursors.List("my groups"+string(only)+" "+text.Key(named), request)
	if err != nil {
		return nil, err
	}
	memberOf, err := access.Consult(ctx, g.door, viewer, func(j access.Judge) ([]int64, error) { return j.Groups(ctx) })
	if err != nil {
		return nil, err
	}
	return g.pageReadable(ctx, viewer, list, only, text.Key(named), func(after int64, limit int) ([]int64, error) {
		created, err := database.IDs(ctx, g.db.Client, fmt.Sprintf(
			"SELECT id FROM `groups` WHERE creator_id = %d AND deleted = 0 AND id > %d ORDER BY 1 LIMIT %d", viewer.ID, after, limit))
		start, _ := slices.BinarySearch(memberOf, after+1)
		ids := idset.Of(append(created, memberOf[start:min(start+limit, len(memberOf))]...))
		return ids[:min(len(ids), limit)], err
	})
}

// Subgroups pages, by id, the groups directly inside a group that the viewer may read too.
func (g *Groups) Subgroups(
	ctx context.Context, viewer *access.Viewer, of *Group, request paging.Request,
) (*paging.Page[*Group], error) {
	list, err := g.cursors.List(fmt.Sprint("subgroups ", of.ID), request)
	if err != nil {
		return nil, err
	}
	return g.pageReadable(ctx, viewer, list, Unblocked, "", func(after int64, limit int) ([]int64, error) {
		return database.IDs(ctx, g.db.Client, fmt.Sprintf(
			"SELECT subgroup_id FROM nestings WHERE holder_id = %d AND subgroup_id > %d ORDER BY 1 LIMIT %d", of.ID, after, limit))
	})
}

// SubgroupIDs tells the creator of every group directly inside theirs, since they may take out one that they can no
// longer read. It gives nil to anyone else.
func (g *Groups) SubgroupIDs(ctx context.Context, viewer *access.Viewer, of *Group) ([]int64, error) {
	if of.CreatorID != viewer.ID {
		return nil, nil
	}
	ids, err := subgroupIDs(ctx, g.db.Client, of.ID)
	return append([]int64{}, ids...), err
}

// pageReadable goes through the ids that next gives, in ascending order, until the page is full.
func (g *Groups) pageReadable(
	ctx context.Context, viewer *access.Viewer, list paging.List, only Filter, nameKey string,
	next func(after int64, limit int) ([]int64, error),
) (*paging.Page[*Group], error) {
	var found []*Group
	isOther := func(one *Group) bool { return one == nil || !strings.Contains(text.Key(one.Name), nameKey) }
	for after, want := list.AfterID(), paging.MaxLimit+1; len(found) <= list.Limit; want = database.ChunkSize {
		ids, err := next(after, want)
		if err != nil {
			return nil, err
		}
		groups, err := g.matching(ctx, viewer, only, ids)
		if err != nil {
			return nil, err
		}
		if found = append(found, slices.DeleteFunc(groups, isOther)...); len(ids) < want {
			break
		}
		after = ids[want-1]
	}
	return paging.Cut(list, found, func(last *Group) []int64 { return []int64{last.ID} }), nil
}

// Users gives the first users that a group lists directly.
func (g *Groups) Users(ctx context.Context, of *Group, limit int) ([]*account.User, error) {
	if err := paging.CheckLimit(limit, access.MaxIDs); err != nil {
		return nil, err
	}
	return g.members(ctx, of, true, 0, limit)
}

// Members pages a group's members by id: all of them, or only those that it lists directly.
func (g *Groups) Members(
	ctx context.Context, of *Group, direct bool, request paging.Request,
) (*paging.Page[*account.User], error) {
	list, err := g.cursors.List(fmt.Sprint("members ", of.ID, direct), request)
	if err != nil {
		return nil, err
	}
	users, err := g.members(ctx, of, direct, list.AfterID(), list.Limit+1)
	if err != nil {
		return nil, err
	}
	return paging.Cut(list, users, func(last *account.User) []int64 { return []int64{last.ID} }), nil
}

func (g *Groups) members(
	ctx context.Context, of *Group, direct bool, after int64, limit int,
) (_ []*account.User, err error) {
	within := []int64{of.ID}
	if !direct {
		if within, err = withSubgroups(ctx, g.db.Client, of.ID); err != nil {
			return nil, err
		}
	}
	last := int64(math.MaxInt64)
	if len(within) > 1 {
		// Several groups' members must be sorted. None can be on the page who comes after a full page of any one group's.
		query := fmt.Sprintf("SELECT COALESCE(MIN((SELECT user_id FROM memberships WHERE group_id = g.id AND user_id > %d "+
			"ORDER BY group_id, user_id LIMIT 1 OFFSET %d)), %d) FROM `groups` g WHERE id IN %s",
			after, limit-1, last, database.Tuple(within...))
		if err := database.EachRow(ctx, g.db.Client, query, []any{&last}, func() {}); err != nil {
			return nil, err
		}
	}
	ids, err := database.IDs(ctx, g.db.Client, fmt.Sprintf(
		"SELECT DISTINCT user_id FROM memberships WHERE group_id IN %s AND user_id > %d AND user_id <= %d ORDER BY user_id LIMIT %d",
		database.Tuple(within...), after, last, limit))
	if err != nil {
		return nil, err
	}
	return g.accounts.ByID(ctx, ids...)
}

func subgroupIDs(ctx context.Context, db *ent.Client, id int64) ([]int64, error) {
	return database.IDs(ctx, db, fmt.Sprintf("SELECT subgroup_id FROM nestings WHERE holder_id = %d ORDER BY 1", id))
}

// withSubgroups lists a group and all that it holds, to any depth.
func withSubgroups(ctx context.Context, db *ent.Client, id int64) ([]int64, error) {
	return access.WalkNestings(ctx, db, []int64{id}, access.Down)
}
