// Package notify tells people what concerns them. A request only raises an event. Deliver turns events into lines of
// inboxes, a few hundred to a write, and every reading of an inbox checks access afresh.
package notify

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/tweet"
)

// Config is what notifications are made from.
type Config struct {
	DB       *database.DB
	Log      *changelog.Log
	Cache    *cache.Cache
	Door     *access.Door
	Accounts *account.Accounts
	Groups   *group.Groups
	Cursors  *paging.Cursors
	// Secret makes ids opaque.
	Secret []byte
}

// Notifications is the store of inboxes.
type Notifications struct {
	Config
	// Events is where writes raise theirs.
	Events *event.Journal
	// Mail and Publish, unless nil, are called within the write that delivers events. Set them before any is raised.
	Mail    func(context.Context, *changelog.Tx, []event.Letter) error
	Publish func(context.Context, *changelog.Tx, []event.Published) error

	segments *cache.Table[segmentKey, segment]
	marks    *cache.Table[int64, readMark]
}

// New adds its tables to the cache.
func New(config Config) *Notifications {
	n := &Notifications{Config: config}
	n.Events = &event.Journal{Publishing: func() bool { return n.Publish != nil }}
	n.segments = cache.NewTable(config.Cache, cache.Spec[segmentKey, segment]{
		Name: "inbox", Percent: 2, Advisory: true, Topic: segmentKey.topic, Load: n.loadSegments, Size: segment.size,
	})
	n.marks = cache.NewTable(config.Cache, cache.Spec[int64, readMark]{
		Name: "read-marks", Percent: 1, Advisory: true, Topic: marksKind.Of, Load: loadMarks,
		Size: func(m readMark) int { return 8 * cap(m.Later) },
	})
	return n
}

// Observe is a tweet.Observer. It publishes removals, whoever made them.
func (n *Notifications) Observe(_ context.Context, tx *changelog.Tx, what tweet.Event, records []*access.Record) error {
	if what != tweet.Removed {
		return nil
	}
	var removals []event.Event
	for _, record := range records {
		if !record.IsDraft && !record.IsRemoved() {
			removals = append(removals, event.Event{Type: "tweet.removed", UserID: record.AuthorID, TweetID: record.ID})
		}
	}
	return n.Events.Raise(tx, removals...)
}
