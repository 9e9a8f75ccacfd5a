package notify

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const lookTimeout = 30 * time.Second

// Until returns when one of the topics may have changed since a point.
type Until func(ctx context.Context, since *changelog.Point, topics ...changelog.Topic) error

// Arrivals is one subscriber's place among their notifications. Like those of package live, it has no queue.
type Arrivals struct {
	store  *Notifications
	viewer *access.Viewer
	// seen is the last place looked at in each of the viewer's readers.
	seen [len(readers{})]int64
	// found are the places that are still to be sent, in order.
	found []int64

	looked *changelog.Point
	until  Until
}

// Arrivals subscribes a viewer to the notifications that come from now on.
func (n *Notifications) Arrivals(ctx context.Context, viewer *access.Viewer, until Until) (*Arrivals, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	a := &Arrivals{store: n, viewer: viewer, until: until, seen: [...]int64{top, top}}
	return a, a.look(ctx, n.Log.Now())
}

// Wait returns when there may be a notification to send.
func (a *Arrivals) Wait(ctx context.Context) error {
	for len(a.found) == 0 {
		if err := a.until(ctx, a.looked, event.InboxTopic(a.viewer.ID), event.InboxTopic(everyone)); err != nil {
			return err
		}
		if err := a.look(ctx, a.store.Log.Now()); err != nil {
			return err
		}
	}
	return nil
}

// Next gives the notification that Wait found, or nil if the viewer may not see it, or it has grown and will come again.
func (a *Arrivals) Next(ctx context.Context) (*Notification, error) {
	place := a.found[0]
	isFound := func(l *line) bool { return l.Place == place }
	found, err := a.store.find(ctx, a.viewer, search{below: top, above: place - 1, wants: isFound, limit: 1})
	if err != nil {
		return nil, err
	}
	if a.found = a.found[1:]; len(found) == 0 {
		return nil, nil
	}
	return found[0], a.store.present(ctx, a.viewer, found)
}

func (a *Arrivals) look(ctx context.Context, now *changelog.Point) error {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	// At the start, and after a restore that may give out old places again, the inbox's top is taken as it is.
	afresh := a.looked == nil || a.looked.History != now.History
	for i, inbox := range readersOf(a.viewer.ID, top) {
		head, err := a.store.segments.LatestOne(ctx, inbox.key)
		if err != nil {
			return err
		}
		for inbox.lines, inbox.key = head.Lines, inbox.key.following(head); head.First > a.seen[i]; inbox.lines = inbox.lines[1:] {
			next, err := a.store.peek(ctx, &inbox)
			if err != nil {
				return err
			}
			if next == nil || next.Place <= a.seen[i] {
				break
			}
			a.found = append(a.found, next.Place)
		}
		if afresh || head.First > a.seen[i] {
			a.seen[i] = head.First
		}
	}
	slices.Sort(a.found)
	a.looked = now
	return nil
}
