package social

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent/follow"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// maxFollowees is the most people that one person follows.
const maxFollowees = 50_000

// Follow is one user following another.
type Follow struct{ FollowerID, FolloweeID int64 }

// Set has the viewer follow a user, or not, and gives that user.
func (f *Follows) Set(ctx context.Context, viewer *access.Viewer, userID int64, following bool) (*account.User, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	err := f.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		if err := f.accounts.Require(ctx, tx, "id", []int64{userID}); err != nil {
			return err
		}
		edge := Follow{FollowerID: viewer.ID, FolloweeID: userID}
		if !following {
			return f.endFollow(ctx, tx, edge)
		}
		if added, err := f.Insert(ctx, tx, "id", []Follow{edge}); added == 0 || err != nil {
			return err
		}
		return f.Events.Raise(tx,
			event.Event{Type: "user.followed", Kind: event.Followed, ActorID: viewer.ID, UserID: userID, Subject: viewer.ID})
	})
	if err != nil {
		return nil, err
	}
	return f.accounts.One(ctx, userID)
}

func (f *Follows) endFollow(ctx context.Context, tx *changelog.Tx, edge Follow) error {
	ended, err := tx.Follow.Delete().Where(follow.FollowerID(edge.FollowerID), follow.FolloweeID(edge.FolloweeID)).Exec(ctx)
	if ended == 0 || err != nil {
		return err
	}
	return f.adjustCounts(ctx, tx, []Follow{edge}, -1)
}

// Insert stores those of the follows that are new, and counts them. The caller has checked that the users exist.
// The field is the one to blame for a follow that is not allowed.
func (f *Follows) Insert(ctx context.Context, tx *changelog.Tx, field string, follows []Follow) (added int, err error) {
	const key = "follower_id, followee_id"
	keyed := database.Keyed{Table: "follows", Select: key, Key: key}
	for _, edge := range follows {
		if edge.FollowerID == edge.FolloweeID {
			return 0, fault.BadInput(field, "nobody can follow themselves")
		}
		keyed.Tuples = append(keyed.Tuples, database.Tuple(edge.FollowerID, edge.FolloweeID))
	}
	present := map[Follow]bool{}
	var row Follow
	if err := tx.EachKeyed(ctx, keyed, []any{&row.FollowerID, &row.FolloweeID}, func() { present[row] = true }); err != nil {
		return 0, err
	}
	var fresh []Follow
	var rows []string
	var followers []int64
	for _, edge := range follows {
		if !present[edge] {
			present[edge] = true
			fresh, followers = append(fresh, edge), append(followers, edge.FollowerID)
			rows = append(rows, database.Tuple(edge.FollowerID, edge.FolloweeID))
		}
	}
	if len(fresh) == 0 {
		return 0, nil
	}
	shuns, err := f.door.Shuns.GetAll(ctx, cache.Within(tx), followers)
	if err != nil {
		return 0, err
	}
	for i, edge := range fresh {
		if shuns[i].Parts(edge.FolloweeID) {
			return 0, fault.Forbidden("there is a block between users %d and %d, so neither can follow the other",
				edge.FollowerID, edge.FolloweeID)
		}
	}
	tx.Insert("follows (follower_id, followee_id)", rows)
	if err := f.adjustCounts(ctx, tx, fresh, +1); err != nil {
		return 0, err
	}
	over, err := database.IDs(ctx, tx.Client, fmt.Sprintf("SELECT id FROM users WHERE followee_count > %d AND id IN %s",
		maxFollowees, database.Tuple(idset.Of(followers)...)))
	if len(over) > 0 {
		return 0, fault.BadInput(field, "a person follows at most %d others", maxFollowees)
	}
	return len(fresh), err
}

// adjustCounts adds follows to the users' counts, or with a sign of -1 takes them away.
func (f *Follows) adjustCounts(ctx context.Context, tx *changelog.Tx, follows []Follow, sign int) error {
	changes := map[int64]FollowCounts{}
	for _, edge := range follows {
		follower, followee := changes[edge.FollowerID], changes[edge.FolloweeID]
		follower.Followees += sign
		followee.Followers += sign
		changes[edge.FollowerID], changes[edge.FolloweeID] = follower, followee
		// One follow is not worth reading thousands again for, nor are many worth a copy each.
		f.followees.Amend(ctx, tx, edge.FollowerID, func(ids []int64) ([]int64, bool) {
			if len(follows) > 1 {
				return nil, false
			}
			return idset.With(ids, edge.FolloweeID, sign > 0), true
		})
	}
	alike := map[FollowCounts][]int64{}
	for id, change := range changes {
		alike[change] = append(alike[change], id)
		tx.Touch(followCountsKind.Of(id))
	}
	for change, ids := range alike {
		_, err := tx.ExecContext(ctx, fmt.Sprintf(
			"UPDATE users SET follower_count = follower_count + %d, followee_count = followee_count + %d WHERE id IN %s",
			change.Followers, change.Followees, database.Tuple(ids...)))
		if err != nil {
			return err
		}
	}
	return nil
}
