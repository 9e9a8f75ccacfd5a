package leak

import (
	"slices"
	"strings"
)

const inbox = `{ unreadNotificationCount notifications(limit: 100) { nodes { id kind tweet { content } group { name } } } }`

// notificationName stands for a notification's id, which each site chooses for itself.
type notificationName string

const (
	secretNotification notificationName = "a notification of a hidden tweet"
	openNotification   notificationName = "a notification of a visible tweet"
)

// noteNotifications gives the names to a user's latest notifications. A name that none of them suits stays as it was.
func (s *site) noteNotifications(userID int64) {
	s.t.Helper()
	for _, found := range slices.Backward(s.As(userID).Do(inbox, nil).Get("notifications.nodes").Array()) {
		name := openNotification
		if strings.Contains(found.Raw, secretContent) {
			name = secretNotification
		}
		s.notifications[name] = found.Get("id").Str
	}
}

const mentions = " @member @outsider"

// mentionInSecret names the outsider amid a hidden thread, and replies to them out of their sight.
func mentionInSecret(s *site, _ object) {
	text := object{"content": secretContent + mentions}
	s.post(author, text, object{"parentTweetId": s.post(author, text, object{"parentTweetId": secretRoot})})
	s.post(author, text, object{"parentTweetId": ownTweet, "permissions": onlyFor(member)})
	s.settle()
}

func mentionInSentinel(s *site, _ object, content string) {
	s.post(author, object{"content": content + mentions})
	s.settle()
}
