package safety

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/tweet"
)

func TestAMentorsPrivateReplyStaysPrivateUntilTheyPublishIt(t *testing.T) {
	c := start(t)
	users := c.Users(4)
	mentee, mentor := users[1], users[2]
	root := mentee.Post(vars{"content": "Question", "permissions": apptest.OnlyFor("2", "3")})
	advice := answer(mentor, root, "Confidential #secret")
	thanks, aside := answer(mentee, advice, "Thanks"), answer(mentee, root, "Aside")

	share(mentee, root, inherit)
	assert.Equal(t, []string{"Aside", "Question"}, contents(c.Client, "paginateTweets"))
	assert.Equal(t, `{"replyCount":1}`, read(c.Client, root, "replyCount"))
	assert.NotContains(t, c.Do(`{ trendingKeywords { word } }`, nil).Raw, "secret")
	assert.Equal(t, []int{0, 1, 2, 3, 4}, viewersOf(users, aside))
	later := answer(users[3], thanks, "Later")
	for _, id := range []string{advice, thanks, later} {
		assert.Equal(t, []int{1, 2, 3}, viewersOf(users, id))
	}
	assert.Equal(t, []string{"AUDIENCE_KEPT Confidential #secret"}, c.news(mentor, "AUDIENCE_KEPT", "AUDIENCE_WIDENED"))

	assert.JSONEq(t, `{"audience":"SET_BY_OTHER","audienceDetails":{"setBy":{"id":"1"},"isKept":true,"list":null},
		"permissions":{"keepAudience":true,"viewPermissionsUserIds":[]}}`, read(mentor, advice,
		`audience audienceDetails { setBy { id } isKept list { userCount } } permissions { keepAudience viewPermissionsUserIds }`))
	mentor.Fails(forbidden, `query($id: ID!) { canViewTweet(tweetId: $id, userId: 3) }`, vars{"id": advice})
	assert.NotContains(t, mentor.Request("GET", "/download", nil).Body, "viewPermissionsUserIds")

	share(mentor, advice, vars{
		"inheritViewPermissions": false, "keepAudience": true, "inheritEditPermissions": false, "editPermissionsUserIds": []int{3},
	})
	assert.Equal(t, []int{1, 2, 3}, viewersOf(users, advice))
	share(mentor, advice, inherit)
	assert.Equal(t, []int{0, 1, 2, 3, 4}, viewersOf(users, advice))
	assert.Equal(t, []int{1, 2, 3}, viewersOf(users, thanks), "the mentee wrote that in private too")
}

func TestOnlyWordsWrittenInPrivateAreKept(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	owner := users[1]
	root := owner.Post(vars{"content": "Root"})
	untouched, edited := answer(users[2], root, "Open"), answer(users[2], root, "Open at first")
	image := users[2].Upload(apptest.PNG(t, 2, 2), "").Get("id").Str
	described := users[2].Post(vars{"content": "Picture", "parentTweetId": root, "imageIds": []string{image}})
	share(owner, root, vars{
		"inheritViewPermissions": false, "viewPermissionsUserIds": []int{2, 3},
		"inheritEditPermissions": false, "editPermissionsUserIds": []int{3},
	})
	own := answer(owner, root, "The owner's")
	users[2].Do(updateTweet, vars{"id": edited})
	users[2].Do(`mutation($id: ID!) { setImageAlt(id: $id, alt: "In private") { id } }`, vars{"id": image})
	users[3].Do(updateTweet, vars{"id": own})

	share(owner, root, inherit)
	assert.True(t, sees(c.Client, untouched))
	for _, id := range []string{edited, described, own} {
		assert.Equal(t, []int{1, 2, 3}, viewersOf(users, id))
	}
	assert.Equal(t, []string{"AUDIENCE_KEPT Rewritten"}, c.news(owner, "AUDIENCE_KEPT"))
}

func TestAViewListSentWithItsFlagOnIsRefused(t *testing.T) {
	c := start(t)
	author := c.Users(2)[1]
	private := author.Post(vars{"content": "Private", "permissions": apptest.OnlyFor()})
	for _, field := range []string{"viewPermissionsUserIds", "viewPermissionsGroupIds"} {
		slip := vars{"inheritViewPermissions": true, "inheritEditPermissions": true, field: []int{2}}
		refusal := author.Fails(badInput, createTweet, vars{"input": vars{"content": "Secret", "permissions": slip}})
		assert.Equal(t, field, refusal.Get("extensions.field").Str)
		author.Fails(badInput, setPermissions, vars{"id": private, "input": slip})
	}
	author.Post(vars{"content": "Open", "permissions": vars{
		"inheritViewPermissions": true, "viewPermissionsUserIds": []int{},
		"inheritEditPermissions": true, "editPermissionsUserIds": []int{2},
	}})
	assert.Equal(t, []string{"Open"}, contents(c.Client, "paginateTweets"))
}

func TestAnAudienceLearnsWhoSetItAndSeesTheListOnlyIfShown(t *testing.T) {
	c := start(t)
	users := c.Users(4)
	c.Import(groupLine(1, "[2,4]"), groupLine(2, "[3]"))
	list := vars{
		"inheritViewPermissions": false, "inheritEditPermissions": true,
		"viewPermissionsUserIds": []int{3}, "viewPermissionsGroupIds": []int{1, 2},
	}
	root := users[1].Post(vars{"content": "Root", "permissions": list})
	reply := answer(users[2], root, "Reply")
	const details = `audienceDetails { setBy { id } viewerGroups { id } list { users { id } groups { id } groupCount } }`
	withList := func(groups, list string) string {
		return `{"audienceDetails":{"setBy":{"id":"1"},"viewerGroups":` + groups + `,"list":` + list + `}}`
	}
	assert.JSONEq(t, withList(`[{"id":"1"}]`, "null"), read(users[2], reply, details))
	assert.JSONEq(t, withList(`[]`, `{"users":[{"id":"3"}],"groups":[{"id":"1"},{"id":"2"}],"groupCount":2}`),
		read(users[1], reply, details))

	list["showViewList"] = true
	share(users[1], root, list)
	assert.JSONEq(t, withList(`[{"id":"1"}]`, `{"users":[{"id":"3"}],"groups":[{"id":"1"}],"groupCount":2}`),
		read(users[2], reply, details))
	users[1].Do(`mutation { removeGroupMembers(id: 1, userIds: [2]) { id } }`, nil)
	assert.JSONEq(t, withList(`[]`, "null"), read(users[2], reply, details), "no longer in the audience")
}

func TestRepliersAreToldOfNewEditors(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	root := users[1].Post(vars{"content": "Root"})
	answer(users[3], answer(users[2], root, "Second's"), "Third's")
	editors := func(ids ...int) vars {
		return vars{"inheritViewPermissions": true, "inheritEditPermissions": false, "editPermissionsUserIds": ids}
	}
	share(users[1], root, editors(3))
	share(users[1], root, editors())
	assert.Equal(t, []string{"EDITOR_ADDED Second's"}, c.news(users[2], "EDITOR_ADDED"))
	assert.Empty(t, c.news(users[3], "EDITOR_ADDED"), "they could edit their own already")
}

// failAfter has the writes that change who sees a tweet fail after some have succeeded, as if the node had died.
func (c *community) failAfter(what tweet.Event, successes int) (heal func()) {
	observers := c.App.Tweets.Observers
	c.App.Tweets.Observers = append(c.App.Tweets.Observers, func(
		_ context.Context, _ *changelog.Tx, event tweet.Event, _ []*access.Record,
	) error {
		if event != what {
			return nil
		}
		if successes--; successes < 0 {
			return errors.New("the node died")
		}
		return nil
	})
	return func() { c.App.Tweets.Observers = observers }
}

// longThread imports replies 2 to count by user 2, each below the one of half its number.
func (c *community) longThread(count int, permissions string) {
	const root = `{"type":"tweet","id":%q,"authorId":1,"content":"Root","permissions":%s}`
	lines := []string{fmt.Sprintf(root, numbered(1), permissions)}
	for n := 2; n <= count; n++ {
		lines = append(lines,
			fmt.Sprintf(`{"type":"tweet","id":%q,"authorId":2,"content":"Re","parentTweetId":%q}`, numbered(n), numbered(n/2)))
	}
	c.Import(lines...)
}

func TestPublishingThatIsCutShortShowsNothingAndIsFinished(t *testing.T) {
	for _, finisher := range []string{"the worker", "the next change"} {
		t.Run(finisher, func(t *testing.T) {
			c := start(t)
			users := c.Users(3)
			c.longThread(600, `{"inheritViewPermissions":false,"inheritEditPermissions":true,"viewPermissionsUserIds":[2,3]}`)
			heal := c.failAfter(tweet.Reshared, 0)
			users[1].Fails("INTERNAL", setPermissions, vars{"id": numbered(1), "input": inherit})
			heal()
			assert.Empty(t, contents(c.Client, "paginateTweets"))

			if finisher == "the worker" {
				c.backdate("UPDATE jobs SET due_time = 0")
				require.NoError(t, c.App.Worker.Drain(t.Context()))
				assert.Equal(t, []string{"Root"}, contents(c.Client, "paginateTweets"))
			} else {
				users[1].Restrict(numbered(1), "2")
				assert.Equal(t, []int{1, 2}, viewersOf(users, numbered(1)))
			}
			assert.Equal(t, int64(599), users[3].Do(`{ user(id: 2) { tweetCount } }`, nil).Get("user.tweetCount").Int())
			assert.Zero(t, c.Do(`{ user(id: 2) { tweetCount } }`, nil).Get("user.tweetCount").Int())
		})
	}
}
