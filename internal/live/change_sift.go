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

func (c *Changes) groundsAt(ctx context.Context, j access.Judge, ids []uuid.UUID) (g grounds, _ error) {
	door := c.hub.door
	seqs, err := door.Seqs.GetAll(ctx, j.At(), ids)
	if err != nil {
		return g, err
	}
	records, err := door.Tweets.GetAll(ctx, j.At(), seqs)
	if err != nil {
		return g, err
	}
	sources, err := door.Sources(ctx, j.At(), access.View, records)
	if err != nil {
		return g, err
	}
	g.topics = append(make([]changelog.Topic, 0, 1+len(ids)), door.Shuns.Topic(c.viewer.ID))
	for i, record := range records {
		if record == nil {
			g.topics = append(g.topics, door.Seqs.Topic(ids[i]))
			continue
		}
		g.topics = append(g.topics, door.Tweets.Topic(record.Seq), door.Tweets.Topic(record.Settings[access.View].Source))
		g.hasLists = g.hasLists || sources[i] != nil && sources[i].Settings[access.View].List != 0
	}
	slices.Sort(g.topics)
	if g.topics = slices.Clone(slices.Compact(g.topics)); g.hasLists {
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
