package notify_test

import "testing"

func TestMarkingOneNotificationKeepsTheEarlierMarks(t *testing.T) {
	c := start(t, 4)
	for user := 2; user <= 4; user++ {
		c.do(user, "followUser", 1)
	}
	for _, node := range c.inbox(1)[:2] {
		c.users[1].Do(`mutation($id: ID!) { markNotificationsRead(ids: [$id]) { id } }`, vars{"id": node.Get("id").Str})
	}
	c.expect(1, "FOLLOWED 4 (read)", "FOLLOWED 3 (read)", "FOLLOWED 2")
}
