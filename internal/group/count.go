package group

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/internal/platform/database"
)

// A count reads at most this many nested groups, and this many memberships.
const (
	maxCountedGroups      = 1000
	maxCountedMemberships = 10_000
)

// MemberCount counts a group's members at all depths. Past the limits it gives nil, never a number that is too low: someone
// who is choosing an audience must not be told that it is smaller than it is.
func (g *Groups) MemberCount(ctx context.Context, id int64) (*int, error) {
	within, err := database.IDs(ctx, g.db.Client, fmt.Sprintf("WITH RECURSIVE reached (id) AS ("+
		"SELECT id FROM `groups` WHERE id = %d UNION SELECT subgroup_id FROM nestings JOIN reached ON holder_id = reached.id LIMIT %d"+
		") SELECT id FROM reached", id, 1+maxCountedGroups+1))
	if len(within) > 1+maxCountedGroups || err != nil {
		return nil, err
	}
	var memberships, members int
	query := fmt.Sprintf("SELECT COUNT(*), COUNT(DISTINCT user_id) FROM "+
		"(SELECT user_id FROM memberships WHERE group_id IN %s LIMIT %d) listed", database.Tuple(within...), maxCountedMemberships+1)
	err = database.EachRow(ctx, g.db.Client, query, []any{&memberships, &members}, func() {})
	if memberships > maxCountedMemberships || err != nil {
		return nil, err
	}
	return &members, nil
}
