package notify_test

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/notification"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

func TestAFanOutReachesEveryoneAndLetsOthersPass(t *testing.T) {
	const fans = 800
	c := start(t, 2)
	var lines, follows []string
	var ids []int
	for id := 3; id < 3+fans; id++ {
		lines, ids = append(lines, fmt.Sprintf(`{"type":"user","id":%d,"userName":"fan%[1]d"}`, id)), append(ids, id)
		follows = append(follows, fmt.Sprintf(`{"type":"follow","followerId":%d,"followeeId":1}`, id))
	}
	c.Import(append(lines, follows...)...)
	db := c.App.DB.Client
	require.Zero(t, db.PendingEvent.Query().CountX(t.Context()), "an import raises nothing")

	first := c.mutate(1, `createGroup(createGroupInput: {name: "a", userIds: %v})`, ids[:500])
	second := c.mutate(1, `createGroup(createGroupInput: {name: "b", userIds: %v})`, ids[400:])
	draft := c.mutate(1, `createFootprint(input: {content: "job", permissions: %s})`, viewers("", first+","+second))
	c.do(1, "publishFootprint", draft)
	c.do(2, "followUser", 1)
	c.deliver()
	for kind, want := range map[string]int{"NEW_FOOTPRINT": fans, "VIEW_GRANTED": fans, "ADDED_TO_GROUP": 900} {
		assert.Equal(t, want, db.Notification.Query().Where(notification.Kind(kind)).CountX(t.Context()), kind)
	}
	require.Len(t, c.letters, fans+1)
	assert.Less(t, slices.IndexFunc(c.letters, func(l event.Letter) bool { return l.Kind == "FOLLOWED" }), fans/2)

	c.letters = nil
	require.NoError(t, c.App.Accounts.SetAdmin(t.Context(), "user1", true))
	c.mutate(1, `announce(title: "a", text: "b")`)
	c.deliver()
	assert.Len(t, c.letters, fans+2)
	assert.Equal(t, 1, db.Notification.Query().Where(notification.Kind("ANNOUNCEMENT")).CountX(t.Context()))
}

func TestTheUnreadCountStopsAt999(t *testing.T) {
	c := start(t, 1)
	c.write(func(ctx context.Context, tx *changelog.Tx) (err error) {
		for i := 0; i < 1001 && err == nil; i++ {
			err = c.App.Notifications.Tell(ctx, tx, account.Notice{UserID: 1, Kind: "TWEET_REMOVED", Text: "spam"})
		}
		return err
	})
	assert.EqualValues(t, 999, c.users[1].Do(`{ unreadNotificationCount }`, nil).Get("unreadNotificationCount").Int())
}

func TestEventsArePublishedOnlyIfSomeoneListens(t *testing.T) {
	c := start(t, 2)
	c.do(1, "likeTweet", c.post(1, "unheard"))
	require.Zero(t, c.App.DB.Client.PendingEvent.Query().CountX(t.Context()))

	var published []event.Published
	c.App.Notifications.Publish = func(_ context.Context, _ *changelog.Tx, events []event.Published) error {
		for _, e := range events {
			assert.Positive(t, e.Time)
			e.Time = 0
			published = append(published, e)
		}
		return nil
	}
	id := c.post(1, "heard")
	c.mutate(1, `createFootprint(input: {content: "a draft"})`)
	c.mutate(1, `updateTweet(id: %q, input: {content: "edited"})`, id)
	c.do(2, "likeTweet", id)
	c.do(2, "followUser", 1)
	c.users[1].Do(`mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": id})
	c.deliver()
	tweetID := uuid.MustParse(id)
	assert.Equal(t, []event.Published{
		{Type: "tweet.created", ActorID: 1, TweetID: tweetID},
		{Type: "tweet.edited", ActorID: 1, UserID: 1, TweetID: tweetID},
		{Type: "tweet.liked", ActorID: 2, UserID: 1, TweetID: tweetID},
		{Type: "user.followed", ActorID: 2, UserID: 1},
		{Type: "tweet.removed", UserID: 1, TweetID: tweetID},
	}, published)
}

func TestErasingAndPruning(t *testing.T) {
	c := start(t, 3)
	shared, single := c.post(1, "shared"), c.post(1, "single")
	c.do(3, "likeTweet", shared)
	c.do(2, "likeTweet", shared)
	c.do(2, "likeTweet", single)
	c.do(3, "followUser", 2)
	c.do(2, "followUser", 1)
	c.expect(1, "FOLLOWED 2", "LIKE 2: single", "LIKE 2 3 of 2: shared")
	c.do(2, "followUser", 3)
	for more := true; more; {
		c.write(func(ctx context.Context, tx *changelog.Tx) (err error) {
			more, err = c.App.Notifications.Erase(ctx, tx, 2)
			return err
		})
	}
	c.expect(1, "LIKE 3: shared")
	c.expect(2)
	c.expect(3)

	c.write(func(ctx context.Context, tx *changelog.Tx) error {
		return tx.Notification.Update().SetCreateTime(time.Now().AddDate(0, 0, -91).Unix()).Exec(ctx)
	})
	c.do(3, "followUser", 1)
	c.expect(1, "FOLLOWED 3", "LIKE 3: shared")
	require.NoError(t, c.App.Notifications.Prune(t.Context()))
	c.expect(1, "FOLLOWED 3")
	assert.Zero(t, c.App.DB.Client.FoldedActor.Query().CountX(t.Context()))
}
