package live

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const changeSpacing = 250 * time.Millisecond

// hasRevisions is false for new tweets and likes, which are most commits.
func hasRevisions(before, now *changelog.Point) bool {
	return !now.Unchanged(access.AnyRevision, before.Stamp)
}

// grounds are all that a watcher's last look rested on. While they stand, another would find the same.
type grounds struct {
	topics []changelog.Topic
	// groups are the viewer's, which count only if a watched tweet has a view list.
	groups   []int64
	hasLists bool
}

func groundsOf(ctx context.Context, j access.Judge, ids []uuid.UUID) (g grounds, err error) {
	if g.topics, g.hasLists, err = j.Dependencies(ctx, ids); g.hasLists && err == nil {
		g.groups, err = j.Groups(ctx)
	}
	return g, err
}

// siftChanges gives the watchers whose grounds have changed.
func (h *Hub) siftChanges(ctx context.Context, asleep []*Changes) []*Changes {
	now := h.log.Now()
	return slices.DeleteFunc(asleep, func(c *Changes) bool {
		if !c.standsAt(ctx, now) {
			return false
		}
		c.looked = now
		return true
	})
}

func (c *Changes) standsAt(ctx context.Context, now *changelog.Point) bool {
	// The topics come first: a watched id may have been given to a new tweet, which is no revision.
	if c.isUnsure || slices.ContainsFunc(c.topics, func(t changelog.Topic) bool { return !now.Unchanged(t, c.looked.Stamp) }) {
		return false
	}
	if !c.hasLists || !hasRevisions(c.looked, now) {
		return true
	}
	if ctx.Err() != nil {
		return false
	}
	groups, err := access.Consult(ctx, c.hub.door, c.viewer, func(j access.Judge) ([]int64, error) { return j.Groups(ctx) })
	return err == nil && slices.Equal(groups, c.groups)
}
