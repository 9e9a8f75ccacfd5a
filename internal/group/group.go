// Package group keeps named groups: who is in them, how they nest, and who may read and change them.
package group

import (
	"context"
	"slices"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	entgroup "github.com/pharos-server/pharos/ent/group"
	"github.com/pharos-server/pharos/ent/nesting"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

var groupKind = changelog.NewKind("group")

// Group is a named group that has not been deleted.
type Group struct {
	ID        int64
	Name      string
	CreatorID int64
	// ParentID is the group that this one was made inside, while that still holds it; otherwise zero.
	ParentID  int64
	CreatedAt int64
	UpdatedAt int64
}

// createdBy matches a person's groups. It compares with a number: on the bare column that ent writes, SQLite does not seek.
func createdBy(userID int64) predicate.Group {
	return entgroup.And(entgroup.CreatorID(userID), sql.FieldEQ(entgroup.FieldDeleted, 0))
}

// Groups is the store of named groups.
type Groups struct {
	// Events hears of what people do, and nothing of imports.
	Events *event.Journal

	db        *database.DB
	log       *changelog.Log
	door      *access.Door
	accounts  *account.Accounts
	cursors   *paging.Cursors
	groups    *cache.Table[int64, *Group]
	responses *cache.Table[int64, responses]
}

// New adds the tables of groups and responses to the cache.
func New(
	db *database.DB, log *changelog.Log, c *cache.Cache,
	door *access.Door, accounts *account.Accounts, cursors *paging.Cursors,
) *Groups {
	return &Groups{
		db: db, log: log, door: door, accounts: accounts, cursors: cursors, responses: newResponseTable(c),
		groups: cache.NewTable(c, cache.Spec[int64, *Group]{
			Name: "group", Percent: 1, Topic: groupKind.Of, Load: loadGroups, Size: func(*Group) int { return 96 },
		}),
	}
}

// ByID gives the groups in the order asked, with nil for each that is missing or that the viewer may not read, or that
// a block keeps out of their sight.
func (g *Groups) ByID(ctx context.Context, viewer *access.Viewer, ids ...int64) ([]*Group, error) {
	return g.matching(ctx, viewer, Unblocked, ids)
}

// Open gives a group that the viewer asks for by its id, or nil. A block does not hide it, so that they can leave it.
func (g *Groups) Open(ctx context.Context, viewer *access.Viewer, id int64) (*Group, error) {
	return access.Consult(ctx, g.door, viewer, func(j access.Judge) (*Group, error) {
		groups, err := g.readable(ctx, j.At(), viewer, []int64{id})
		if err != nil {
			return nil, err
		}
		return groups[0], nil
	})
}

// One is ByID for one group.
func (g *Groups) One(ctx context.Context, viewer *access.Viewer, id int64) (*Group, error) {
	groups, err := g.ByID(ctx, viewer, id)
	if err != nil {
		return nil, err
	}
	return groups[0], nil
}

// Undeleted keeps the ids of the groups that still exist.
func (g *Groups) Undeleted(ctx context.Context, ids []int64) ([]int64, error) {
	groups, err := g.groups.Latest(ctx, ids...)
	kept := make([]int64, 0, len(groups))
	for _, found := range groups {
		if found != nil {
			kept = append(kept, found.ID)
		}
	}
	return kept, err
}

// RequireReadable is for a viewer who names groups in a list or inside a group of theirs. It refuses any that they may
// not read, and records that they have accepted the rest.
func (g *Groups) RequireReadable(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, field string, ids []int64,
) error {
	groups, err := g.readableWithin(ctx, tx, viewer, field, ids...)
	if err != nil {
		return err
	}
	return g.accept(ctx, tx, viewer.ID, groups)
}

func (g *Groups) readableWithin(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, field string, ids ...int64,
) ([]*Group, error) {
	groups, err := g.readable(ctx, cache.Within(tx), viewer, ids)
	return groups, firstMissing(field, ids, groups, err)
}

// Require refuses ids of which one names no group. It is for imports, which have no viewer.
func (g *Groups) Require(ctx context.Context, tx *changelog.Tx, field string, ids []int64) error {
	groups, err := g.groups.GetAll(ctx, cache.Within(tx), ids)
	return firstMissing(field, ids, groups, err)
}

func firstMissing(field string, ids []int64, groups []*Group, err error) error {
	if missing := slices.Index(groups, nil); err == nil && missing >= 0 {
		return ident.NotFound(field, "group", ids[missing])
	}
	return err
}

// readable is the rule: a person may read a group that they created or are a member of.
func (g *Groups) readable(
	ctx context.Context, at cache.Snapshot, viewer *access.Viewer, ids []int64,
) ([]*Group, error) {
	groups, err := g.groups.GetAll(ctx, at, ids)
	if err != nil {
		return nil, err
	}
	othersMade := func(found *Group) bool { return found != nil && found.CreatorID != viewer.ID }
	if !slices.ContainsFunc(groups, othersMade) {
		return groups, nil
	}
	memberOf, err := g.door.Judge(at, viewer).Groups(ctx)
	if err != nil {
		return nil, err
	}
	for i, found := range groups {
		if othersMade(found) && !idset.Has(memberOf, found.ID) {
			groups[i] = nil
		}
	}
	return groups, nil
}

func loadGroups(ctx context.Context, db *ent.Client, ids []int64) (map[int64]*Group, error) {
	rows, err := db.Group.Query().Where(entgroup.IDIn(ids...), entgroup.Deleted(false)).All(ctx)
	if err != nil {
		return nil, err
	}
	groups := make(map[int64]*Group, len(rows))
	declaredParent := map[int64]int64{}
	for _, row := range rows {
		groups[row.ID] = &Group{
			ID: row.ID, Name: row.Name, CreatorID: row.CreatorID, CreatedAt: row.CreateTime, UpdatedAt: row.UpdateTime,
		}
		if row.ParentID != 0 {
			declaredParent[row.ID] = row.ParentID
		}
	}
	if len(declaredParent) == 0 {
		return groups, nil
	}
	held, err := db.Nesting.Query().Where(nesting.SubgroupIDIn(ids...)).All(ctx)
	for _, edge := range held {
		if declaredParent[edge.SubgroupID] == edge.HolderID {
			groups[edge.SubgroupID].ParentID = edge.HolderID
		}
	}
	return groups, err
}
