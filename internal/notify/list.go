package notify

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// MaxUnread is where the count of unread notifications stops.
const MaxUnread = 999

// Notification is one that the request's viewer may see.
type Notification struct {
	ID           string
	Kind         event.Kind
	Actor        *account.User
	Actors       []*account.User
	ActorCount   int
	Tweet        *access.Tweet
	Group        *group.Group
	ReportedUser *account.User
	Title, Text  *string
	Read         bool
	CreateTime   int64

	line *line
}

// search says which of a viewer's notifications to find.
type search struct {
	// below and above are places that it stays between.
	below, above int64
	// wants may be nil, for all.
	wants func(*line) bool
	limit int
}

// Page gives the viewer's notifications, the latest first.
func (n *Notifications) Page(
	ctx context.Context, viewer *access.Viewer, request paging.Request,
) (*paging.Page[*Notification], error) {
	list, err := n.Cursors.List("notifications "+strconv.FormatInt(viewer.ID, 10), request)
	if err := cmp.Or(viewer.SignedIn(), err); err != nil {
		return nil, err
	}
	found, err := n.find(ctx, viewer, search{below: cmp.Or(list.AfterID(), top), limit: list.Limit + 1})
	if err != nil {
		return nil, err
	}
	page := paging.Cut(list, found, func(last *Notification) []int64 { return []int64{last.line.Place} })
	return page, n.present(ctx, viewer, page.Nodes)
}

// Unread counts the unread notifications that Page would give, up to MaxUnread.
func (n *Notifications) Unread(ctx context.Context, viewer *access.Viewer) (int, error) {
	if err := viewer.SignedIn(); err != nil {
		return 0, err
	}
	mark, err := n.marks.LatestOne(ctx, viewer.ID)
	if err != nil {
		return 0, err
	}
	isUnread := func(l *line) bool { return !mark.covers(l.Place) }
	found, err := n.find(ctx, viewer, search{below: top, above: mark.UpTo, wants: isUnread, limit: MaxUnread})
	return len(found), err
}

// find is the one way to a viewer's notifications. It gives fewer than the limit only if there are no more.
func (n *Notifications) find(ctx context.Context, viewer *access.Viewer, s search) (found []*Notification, err error) {
	const mostAtOnce = 256
	inbox := readersOf(viewer.ID, s.below)
	for want, ended := min(s.limit, mostAtOnce), false; !ended && len(found) < s.limit; want = min(2*want, mostAtOnce) {
		lines := make([]*line, 0, want)
		for !ended && len(lines) < want {
			next, err := n.take(ctx, &inbox)
			if err != nil {
				return nil, err
			}
			if ended = next == nil || next.Place <= s.above; !ended && (s.wants == nil || s.wants(next)) {
				lines = append(lines, next)
			}
		}
		if found, err = n.admit(ctx, viewer, lines, found); err != nil {
			return nil, err
		}
	}
	return found[:min(len(found), s.limit)], nil
}

// admit appends the lines whose tweet or group the viewer may see.
func (n *Notifications) admit(
	ctx context.Context, viewer *access.Viewer, lines []*line, found []*Notification,
) (_ []*Notification, err error) {
	seqs := make([]int64, 0, len(lines))
	var groupIDs []int64
	for _, l := range lines {
		if l.TweetSeq != 0 {
			seqs = append(seqs, l.TweetSeq)
		} else if l.GroupID != 0 {
			groupIDs = append(groupIDs, l.GroupID)
		}
	}
	tweets, err := n.Door.BySeq(ctx, viewer, seqs)
	if err != nil {
		return nil, err
	}
	groups, err := n.Groups.ByID(ctx, viewer, groupIDs...)
	if err != nil {
		return nil, err
	}
	made, found := make([]Notification, len(lines)), slices.Grow(found, len(lines))
	for i, l := range lines {
		if made[i].line = l; l.TweetSeq != 0 {
			made[i].Tweet, tweets = tweets[0], tweets[1:]
		} else if l.GroupID != 0 {
			made[i].Group, groups = groups[0], groups[1:]
		}
		if l.TweetSeq == 0 && l.GroupID == 0 || made[i].Tweet != nil || made[i].Group != nil {
			found = append(found, &made[i])
		}
	}
	return found, nil
}

// present fills in what counting has no need of.
func (n *Notifications) present(ctx context.Context, viewer *access.Viewer, page []*Notification) error {
	mark, err := n.marks.LatestOne(ctx, viewer.ID)
	if err != nil {
		return err
	}
	actorIDs, tweets := make([]int64, 0, len(page)), make([]*access.Tweet, len(page))
	for i, shown := range page {
		actorIDs, tweets[i] = append(actorIDs, shown.line.ActorIDs...), shown.Tweet
	}
	access.Together(tweets)
	if err := n.nameReported(ctx, page); err != nil {
		return err
	}
	actors, err := n.Accounts.ByID(ctx, actorIDs...)
	if err != nil {
		return err
	}
	for _, shown := range page {
		l := shown.line
		shown.ID, shown.Kind, shown.ActorCount, shown.CreateTime = l.ID, l.Kind, l.ActorCount, l.Time
		shown.Title, shown.Text, shown.Read = unlessEmpty(&l.Title), unlessEmpty(&l.Text), mark.covers(l.Place)
		if shown.Actors, actors = paging.Present(actors[:len(l.ActorIDs)]), actors[len(l.ActorIDs):]; len(shown.Actors) > 0 {
			shown.Actor = shown.Actors[0]
		}
	}
	return nil
}

func unlessEmpty(text *string) *string {
	if *text == "" {
		return nil
	}
	return text
}
