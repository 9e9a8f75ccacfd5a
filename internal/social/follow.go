// Package social keeps what people do about each other and about tweets: follows, blocks, mutes, likes, reactions,
// favourites, what they have seen, and the counts of these.
package social

import (
	"context"
	"fmt"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/follow"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

var (
	followeesKind    = changelog.NewKind("followees")
	followCountsKind = changelog.NewKind("follow counts")
)

// FollowCounts are how many follow a user, and how many the user follows.
type FollowCounts struct{ Followers, Followees int }

// Follows is the store of who follows, blocks and mutes whom.
type Follows struct {
	// Events hears of what people do, and nothing of imports.
	Events *event.Journal
	// BlockChanged is called within each write that begins or ends a block.
	BlockChanged func(ctx context.Context, tx *changelog.Tx, blockerID, blockedID int64) error

	db        *database.DB
	log       *changelog.Log
	door      *access.Door
	accounts  *account.Accounts
	cursors   *paging.Cursors
	followees *cache.Table[int64, []int64]
	counts    *cache.Table[int64, FollowCounts]
}

// NewFollows adds its tables to the cache.
func NewFollows(
	db *database.DB, log *changelog.Log, c *cache.Cache, door *access.Door, accounts *account.Accounts, cursors *paging.Cursors,
) *Follows {
	return &Follows{
		db: db, log: log, door: door, accounts: accounts, cursors: cursors,
		followees: cache.NewTable(c, cache.Spec[int64, []int64]{
			Name: "followees", Percent: 6, Advisory: true, Topic: followeesKind.Of,
			Load: database.Edges("follows", "follower_id", "followee_id"), Size: func(ids []int64) int { return 8 * cap(ids) },
		}),
		counts: cache.NewTable(c, cache.Spec[int64, FollowCounts]{
			Name: "follow-counts", Percent: 2, Advisory: true, Topic: followCountsKind.Of, Load: loadFollowCounts,
		}),
	}
}

// FolloweeIDs is the sorted set of those whom the viewer follows.
func (f *Follows) FolloweeIDs(ctx context.Context, viewer *access.Viewer) ([]int64, error) {
	if viewer.ID == 0 {
		return nil, nil
	}
	return f.followees.LatestOne(ctx, viewer.ID)
}

// Counts gives a user's numbers.
func (f *Follows) Counts(ctx context.Context, userID int64) (FollowCounts, error) {
	return f.counts.LatestOne(ctx, userID)
}

// PreloadCounts reads these users' numbers together, so that Counts finds each in the cache.
func (f *Follows) PreloadCounts(ctx context.Context, userIDs []int64) error {
	_, err := f.counts.Latest(ctx, userIDs...)
	return err
}

// Followers pages those who follow a user, the latest first.
func (f *Follows) Followers(
	ctx context.Context, userID int64, request paging.Request,
) (*paging.Page[*account.User], error) {
	return f.page(ctx, follow.FieldFolloweeID, userID, request, func(row *ent.Follow) int64 { return row.FollowerID })
}

// Followees pages those whom a user follows, the latest first.
func (f *Follows) Followees(
	ctx context.Context, userID int64, request paging.Request,
) (*paging.Page[*account.User], error) {
	return f.page(ctx, follow.FieldFollowerID, userID, request, func(row *ent.Follow) int64 { return row.FolloweeID })
}

func (f *Follows) page(
	ctx context.Context, column string, userID int64, request paging.Request, other func(*ent.Follow) int64,
) (*paging.Page[*account.User], error) {
	list, err := f.cursors.List(fmt.Sprint("follows ", column, userID), request)
	if err != nil {
		return nil, err
	}
	query := f.db.Client.Follow.Query().Where(sql.FieldEQ(column, userID))
	if list.After != nil {
		query.Where(follow.IDLT(list.AfterID()))
	}
	rows, err := query.Order(follow.ByID(sql.OrderDesc())).Limit(list.Limit + 1).
		Modify(database.ByIndex("follow_" + column)).All(ctx)
	if err != nil {
		return nil, err
	}
	return pageOfUsers(ctx, f.accounts, list, rows, func(row *ent.Follow) (int64, int64) { return row.ID, other(row) })
}

// pageOfUsers makes a page from rows that each name a different user.
func pageOfUsers[Row any](
	ctx context.Context, accounts *account.Accounts, list paging.List, rows []Row, read func(Row) (place, userID int64),
) (*paging.Page[*account.User], error) {
	ids, places := make([]int64, len(rows)), make(map[int64]int64, len(rows))
	for i, row := range rows {
		place, id := read(row)
		ids[i], places[id] = id, place
	}
	users, err := accounts.ByID(ctx, ids...)
	if err != nil {
		return nil, err
	}
	return paging.Cut(list, users, func(last *account.User) []int64 { return []int64{places[last.ID]} }), nil
}

func loadFollowCounts(ctx context.Context, db *ent.Client, ids []int64) (map[int64]FollowCounts, error) {
	counts := make(map[int64]FollowCounts, len(ids))
	var id int64
	var row FollowCounts
	query := "SELECT id, follower_count, followee_count FROM users WHERE id IN " + database.Tuple(ids...)
	return counts, database.EachRow(ctx, db, query, []any{&id, &row.Followers, &row.Followees}, func() { counts[id] = row })
}
