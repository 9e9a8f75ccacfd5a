package live

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const topicSpacing = 100 * time.Millisecond

// interest is someone's wait for some topics.
type interest struct {
	topics []changelog.Topic
	since  changelog.Stamp
}

// Until returns when one of the topics may have changed since a point.
func (h *Hub) Until(ctx context.Context, since *changelog.Point, topics ...changelog.Topic) error {
	return h.interests.sleep(ctx, &interest{topics: topics, since: since.Stamp}, since)
}

func hasCommits(before, now *changelog.Point) bool { return before != now }

func (h *Hub) siftInterests(_ context.Context, asleep []*interest) []*interest {
	now := h.log.Now()
	return slices.DeleteFunc(asleep, func(i *interest) bool {
		if slices.ContainsFunc(i.topics, func(topic changelog.Topic) bool { return !now.Unchanged(topic, i.since) }) {
			return false
		}
		i.since = now.Stamp
		return true
	})
}
