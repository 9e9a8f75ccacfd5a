package account

import (
	"context"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// everyone is the one key of the cached set of suspended users.
const everyone = 0

var suspendedKind = changelog.NewKind("suspended users")

// SuspendedIDs gives the sorted set of all who are suspended, which the caller must not change. It is one cached value,
// so leaving them out costs a page one look-up.
func (a *Accounts) SuspendedIDs(ctx context.Context) ([]int64, error) {
	return a.suspended.LatestOne(ctx, everyone)
}

func loadSuspended(ctx context.Context, db *ent.Client, _ []int64) (map[int64][]int64, error) {
	// A range with no order, so that both engines use the index.
	ids, err := database.IDs(ctx, db, "SELECT id FROM users WHERE suspended_reason >= ''")
	return map[int64][]int64{everyone: idset.Of(ids)}, err
}
