package model_test

import (
	"fmt"
	"slices"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/test/model"
)

const (
	notificationsQuery = `query($limit: Int!, $after: String) { notifications(limit: $limit, after: $after) {
		nodes { id kind read actor { id } actors { id } actorCount tweet { id } group { id } } ` + pageFields + ` } }`
	unreadQuery      = `{ unreadNotificationCount }`
	markReadMutation = `mutation($ids: [ID!]!) { markNotificationsRead(ids: $ids) { id } }`
)

var notificationCases = append(
	each(slices.Concat(model.NewsKinds, model.NoticeKinds), notificationCase),
	"a muted conversation keeps a notification back",
	"a notification of a kind that is not predicted", "a notification is folded", "some notifications are read, and some not",
	"a notification's tweet has been hidden", "a notification's actor has been blocked", "a notification's actor has been muted",
)

func notificationCase(kind model.NewsKind) string { return "a notification of " + string(kind) }

// notify has a change delivered before the next, so that the model knows who could be told at the time.
func (s *stage) notify(c change) change {
	if s.news != nil {
		s.deliver(s.nodeAfter(c.node))
		s.news.Look()
	}
	return c
}

// deliver does the jobs first, since some notifications come from one.
func (s *stage) deliver(node int) {
	require.NoError(s.t, s.nodes[node].App.Worker.Drain(s.t.Context()))
	require.NoError(s.t, s.nodes[node].App.Notifications.Deliver(s.t.Context()))
}

func (s *stage) compareNotifications() {
	s.record("compare notifications")
	s.observer(model.Nobody, s.anyNode()).ask(
		question{query: notificationsQuery, vars: object{"limit": 1}, outcome: model.Unauthenticated},
		question{query: unreadQuery, outcome: model.Unauthenticated})
	for _, reader := range s.cast {
		o := s.observer(reader, s.anyNode())
		lines := o.allNodes(notificationsQuery, nil)
		for _, line := range lines {
			o.requireMayRead(line)
		}
		o.comparePredicted(s.news, lines)
		o.compareNotices(lines)
		o.compareUnread(lines)
	}
	s.cover("a muted conversation keeps a notification back", s.news.Muted > 0)
}

// compareNotices requires exactly the lines that tell what befell the viewer's own replies.
func (o observer) compareNotices(lines []gjson.Result) {
	want, got := map[string]int{}, map[string]int{}
	for _, notice := range o.world.Notices(o.viewer) {
		want[fmt.Sprintf("%s %s", notice.Kind, notice.Reply.ID)]++
		o.cover(notificationCase(notice.Kind), true)
	}
	for _, line := range lines {
		if kind := model.NewsKind(line.Get("kind").Str); slices.Contains(model.NoticeKinds, kind) {
			got[fmt.Sprintf("%s %s", kind, line.Get("tweet.id"))]++
			require.True(o.t, kind == model.EditorAdded || len(actorsOf(line)) == 0, line.Raw)
		}
	}
	require.Equal(o.t, want, got, "what user %d was told by node %d", o.viewer, o.node)
}

func actorsOf(line gjson.Result) []model.UserID {
	return each(line.Get("actors.#.id").Array(), func(id gjson.Result) model.UserID { return model.UserID(id.Int()) })
}

// requireMayRead holds a notification of any kind to the access rules.
func (o observer) requireMayRead(line gjson.Result) {
	about := fmt.Sprintf("user %d on node %d was told %s", o.viewer, o.node, line)
	switch kind := line.Get("kind").Str; kind {
	case "FOLLOWED", "TWEET_REMOVED":
	case "ADDED_TO_GROUP", "GROUP_OWNER_ASSIGNED":
		require.NotNil(o.t, o.groupWithID(model.GroupID(line.Get("group.id").Int())), about)
	default:
		require.NotNil(o.t, o.world.Visible(o.viewer, model.TweetID(line.Get("tweet.id").Str)), about)
	}
	require.Equal(o.t, line.Get("actors.0.id").Str, line.Get("actor.id").Str, about)
	for _, actor := range actorsOf(line) {
		require.True(o.t, o.world.Hears(o.viewer, actor), about)
	}
}

// lineOf is what the deeds that share a notification have in common.
func lineOf(deed model.Deed) model.Deed {
	if deed.Kind == model.LikeNews || deed.Kind == model.ReactionNews {
		deed.Actor = model.Nobody
	}
	return deed
}

// comparePredicted requires, of the kinds that the model knows, one line for all that was told and no others.
func (o observer) comparePredicted(news *model.News, lines []gjson.Result) {
	actorsIn := func(deeds []model.Deed, line model.Deed) []model.UserID {
		shown := where(deeds, func(deed model.Deed) bool { return lineOf(deed) == line && o.world.MayTell(deed) })
		return each(shown, func(deed model.Deed) model.UserID { return deed.Actor })
	}
	var listed []model.Deed
	for _, line := range lines {
		kind := model.NewsKind(line.Get("kind").Str)
		if !slices.Contains(model.NewsKinds, kind) {
			o.cover("a notification of a kind that is not predicted", true)
			continue
		}
		key := lineOf(model.Deed{
			Kind: kind, Reader: o.viewer, Actor: model.UserID(line.Get("actor.id").Int()),
			Tweet: model.TweetID(line.Get("tweet.id").Str),
		})
		must, may, count := actorsIn(news.Told, key), actorsIn(news.Optional, key), int(line.Get("actorCount").Int())
		about := fmt.Sprintf("user %d on node %d was told %s, of actors %v and perhaps %v", o.viewer, o.node, line, must, may)
		require.NotContains(o.t, listed, key, about)
		require.True(o.t, max(1, len(must)) <= count && count <= len(must)+len(may), about)
		require.Len(o.t, actorsOf(line), min(count, 3), about)
		require.Subset(o.t, slices.Concat(must, may), actorsOf(line), about)
		if slices.Reverse(must); len(may) == 0 {
			require.Equal(o.t, first(3, must), actorsOf(line), about)
		}
		listed = append(listed, key)
		o.cover(notificationCase(kind), true)
		o.cover("a notification is folded", count > 1)
	}
	for _, deed := range where(news.Told, func(deed model.Deed) bool { return deed.Reader == o.viewer }) {
		if o.world.MayTell(deed) {
			require.Contains(o.t, listed, lineOf(deed), "node %d left out %+v", o.node, deed)
			continue
		}
		o.cover("a notification's tweet has been hidden", o.world.Hears(o.viewer, deed.Actor) && o.world.Tweet(deed.Tweet) != nil)
		o.cover("a notification's actor has been blocked", o.world.Parted(o.viewer, deed.Actor))
		o.cover("a notification's actor has been muted", o.world.Shuns(o.viewer, model.Mute, deed.Actor))
	}
}

// compareUnread checks the count, marks a few lines as read, and checks it again on the other node.
func (o observer) compareUnread(lines []gjson.Result) {
	unread := where(lines, func(line gjson.Result) bool { return !line.Get("read").Bool() })
	o.ask(question{query: unreadQuery, want: len(unread)})
	o.cover("some notifications are read, and some not", 0 < len(unread) && len(unread) < len(lines))

	ids := each(few(o.dice, unread, 3), func(line gjson.Result) string { return line.Get("id").Str })
	o.client(o.viewer, o.node).Do(markReadMutation, object{"ids": ids})
	o.observer(o.viewer, o.nodeAfter(o.node)).ask(question{query: unreadQuery, want: len(unread) - len(ids)})
}
