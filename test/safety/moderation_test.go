package safety

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	reportTweet = `mutation($id: ID!) { reportTweet(id: $id, category: ABUSE, comment: "Look") }`
	reportUser  = `mutation($id: ID!) { reportUser(id: $id) }`
	dismiss     = `mutation($id: ID!) { dismissReport(id: $id) { status } }`
	uphold      = `mutation($id: ID!, $reason: String! = "Threats") { removeReportedTweet(id: $id, reason: $reason) { status } }`
	takeDown    = `mutation($id: ID!) { takeDownTweet(id: $id, reason: "Spam") }`
	suspend     = `mutation($id: ID!) { suspendUser(id: $id, reason: "Spam") { suspendedReason } }`
	lift        = `mutation($id: ID!) { liftSuspension(id: $id) { suspendedReason } }`
	queue       = `query($after: String) { reports(after: $after, limit: 30) { endCursor hasNextPage
		nodes { id reporter { id } subject { id } snapshot { content images { alt } editor { id } } } } }`
	oneReport = `query($id: ID!) { report(id: $id) { status snapshot { content } } }`
	auditLog  = `{ auditLog { nodes { action actor { id } subject { id } } } }`
)

func acts(admin *client) (lines []string) {
	for _, entry := range admin.Do(auditLog, nil).Get("auditLog.nodes").Array() {
		lines = append(lines, fmt.Sprintf("%s %s>%s", entry.Get("action"), entry.Get("actor.id"), entry.Get("subject.id")))
	}
	return lines
}

func TestAnAdministratorSeesOnlyWhatWasReported(t *testing.T) {
	c := start(t)
	users := c.Users(4)
	admin, author, reader, outsider := users[1], users[2], users[3], users[4]
	c.makeAdmin("user1")
	image := author.Upload(apptest.PNG(t, 2, 2), "A knife").Get("id").Str
	id := author.Post(vars{"content": "As seen", "imageIds": []string{image}})
	reply := reader.Post(vars{"content": "Stop", "parentTweetId": id})
	tweet := vars{"id": id}
	author.Do(`mutation($id: ID!) { setTweetPermissions(id: $id, input: {
		inheritViewPermissions: false, inheritEditPermissions: true, viewPermissionsUserIds: [3]}) { id } }`, tweet)

	assert.Equal(t, outsider.Fails(notFound, reportTweet, vars{"id": numbered(1)}).Raw,
		outsider.Fails(notFound, reportTweet, tweet).Raw)
	admin.Fails(notFound, reportTweet, tweet)
	admin.Fails(notFound, takeDown, tweet)
	author.Fails(badInput, reportTweet, tweet)
	reader.Do(reportTweet, tweet)
	reader.Do(reportTweet, tweet)
	author.Do(`mutation($id: ID!) { updateTweet(id: $id, input: {content: "Edited"}) { id } }`, tweet)
	assert.JSONEq(t, `[{"id":"1","reporter":{"id":"3"},"subject":{"id":"2"},
		"snapshot":{"content":"As seen","images":[{"alt":"A knife"}],"editor":{"id":"2"}}}]`,
		admin.Do(queue, nil).Get("reports.nodes").Raw)
	assert.False(t, sees(admin, id))

	reader.Do(reportTweet, tweet)
	first := vars{"id": 1}
	for _, operation := range []string{queue, oneReport, auditLog, dismiss, uphold, suspend, lift} {
		reader.Fails(forbidden, operation, first)
		c.Fails(unauthenticated, operation, first)
	}
	reader.Fails(forbidden, takeDown, tweet)
	admin.Fails(badInput, uphold, vars{"id": 1, "reason": " \n"})
	admin.Fails(notFound, uphold, vars{"id": "x"})
	for range 2 {
		assert.Equal(t, "UPHELD", admin.Do(uphold, first).Get("removeReportedTweet.status").Str)
	}
	assert.JSONEq(t, `{"report":{"status":"UPHELD","snapshot":{"content":"As seen"}}}`, admin.Do(oneReport, first).Raw)
	assert.JSONEq(t, `{"report":null}`, admin.Do(oneReport, vars{"id": 99}).Raw)
	admin.Fails(conflict, dismiss, vars{"id": 2})
	assert.False(t, sees(author, id) || sees(author, reply))
	assert.True(t, sees(reader, reply))
	assert.Empty(t, admin.Do(queue, nil).Get("reports.nodes").Array())
	assert.Equal(t, []string{"2 TWEET_REMOVED Threats"}, c.tellings())
	assert.Equal(t, []string{"TWEET_REMOVED 1>2", "ADMIN_GRANTED >1"}, acts(admin))
}

func TestEveryActIsLogged(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	admin := users[1]
	c.makeAdmin("user1")
	const remove = `mutation($id: ID!) { removeTweet(id: $id) }`
	by := func(author int) vars { return vars{"id": users[author].Post(vars{"content": "Hello"})} }
	admin.Do(remove, by(1))
	admin.Do(remove, by(2))
	admin.Do(takeDown, by(3))
	users[2].Do(reportUser, vars{"id": 3})
	admin.Fails(badInput, uphold, vars{"id": 1})
	admin.Do(dismiss, vars{"id": 1})
	admin.Do(dismiss, vars{"id": 1})
	admin.Do(`mutation { createUser(createUserInput: {userName: "dee"}) { id } }`, nil)
	c.makeAdmin("dee")
	require.NoError(t, c.App.Accounts.SetAdmin(t.Context(), "dee", false))
	assert.Equal(t, []string{
		"ADMIN_REVOKED >4", "ADMIN_GRANTED >4", "USER_CREATED 1>4", "REPORT_DISMISSED 1>3",
		"TWEET_REMOVED 1>3", "TWEET_REMOVED 1>2", "ADMIN_GRANTED >1",
	}, acts(admin))
	assert.Equal(t, []string{"2 TWEET_REMOVED No reason was given.", "3 TWEET_REMOVED Spam"}, c.tellings())
}

func TestReportsAreLimitedAndPaged(t *testing.T) {
	c := start(t, func(site *apptest.Site) { site.Server.RateLimit = 1000 })
	users := c.Users(53)
	c.makeAdmin("user1")
	users[2].Fails(badInput, reportUser, vars{"id": 2})
	users[2].Fails(notFound, reportUser, vars{"id": 99})
	for id := 3; id < 53; id++ {
		users[2].Do(reportUser, vars{"id": id})
	}
	users[2].Fails(rateLimited, reportUser, vars{"id": 53})
	page := users[1].Do(queue, nil).Get("reports")
	rest := users[1].Do(queue, vars{"after": page.Get("endCursor").Str}).Get("reports")
	assert.Equal(t, "33", rest.Get("nodes.0.subject.id").Str)
	assert.Len(t, rest.Get("nodes").Array(), 20)
}

func TestSuspensionClosesEveryWayIn(t *testing.T) {
	c := start(t)
	there := c.site.Start(t)
	admin, ada := c.register("root"), c.register("ada")
	c.makeAdmin("root")
	admin.Do(reportUser, vars{"id": 2})
	c.Do(askReset, vars{"email": adaEmail})
	var streams []*apptest.Stream
	for _, transport := range apptest.Transports {
		streams = append(streams, ada.On(there).Subscribe(transport, `subscription { tweetAdded { id } }`, nil))
	}
	admin.Fails(forbidden, suspend, vars{"id": 1})
	for range 2 {
		assert.Equal(t, "Spam", admin.Do(suspend, vars{"id": 2}).Get("suspendUser.suspendedReason").Str)
	}
	ada.On(there).Fails(unauthenticated, whoAmI, nil)
	c.assertEnded(ada)
	for _, stream := range streams {
		stream.Fails(unauthenticated)
	}
	assert.Contains(t, there.Fails(forbidden, login, vars{"name": "ada", "password": password}).Get("message").Str, "Spam")
	assert.NotContains(t, there.Fails(unauthenticated, login, vars{"name": "ada", "password": "wrong"}).Raw, "Spam")
	assert.Equal(t, "null", c.Do(`{ user(id: 2) { suspendedReason } }`, nil).Get("user.suspendedReason").Raw)
	_, err := c.App.Accounts.IssueTokens(t.Context(), []int64{1, 2})
	require.ErrorContains(t, err, "ada is suspended")
	c.Do(askReset, vars{"email": adaEmail})
	assert.Len(t, c.sent("RESET", adaEmail), 1)
	c.Fails(badInput, reset, c.lastSent("RESET", adaEmail))
	assert.Equal(t, []string{"2 SUSPENDED Spam"}, c.tellings())
	assert.Empty(t, admin.Do(queue, nil).Get("reports.nodes").Array())

	admin.Do(lift, vars{"id": 2})
	c.assertEnded(ada)
	c.login("ada").Do(whoAmI, nil)
	assert.Equal(t, []string{"SUSPENSION_LIFTED 1>2", "USER_SUSPENDED 1>2", "ADMIN_GRANTED >1"}, acts(admin.client))
}

func TestTheDemoHeaderNamesNoSuspendedUser(t *testing.T) {
	t.Parallel()
	demo := apptest.NewSite(t).StartDemo(t)
	second := demo.WithHeader("X-User-Id", "2")
	second.Do(whoAmI, nil)
	demo.WithHeader("X-User-Id", "1").Do(suspend, vars{"id": 2})
	second.Fails(unauthenticated, whoAmI, nil)
}

func TestNoReportIsRefusedWhenRateLimitsAreOff(t *testing.T) {
	c := start(t)
	users := c.Users(52)
	for id := 2; id <= 52; id++ {
		users[1].Do(reportUser, vars{"id": id})
	}
	assert.Equal(t, 51, c.App.DB.Client.Report.Query().CountX(t.Context()))
}

func TestAnOpenReportOutlivesItsReporter(t *testing.T) {
	c := start(t)
	users := c.Users(4)
	c.makeAdmin("user1")
	users[2].Do(reportUser, vars{"id": 4})
	users[1].Do(dismiss, vars{"id": 1})
	users[2].Do(`mutation($id: ID!) { reportTweet(id: $id, comment: "In my own words") }`,
		vars{"id": users[3].Post(vars{"content": "Go away"})})
	users[2].Do(deleteAccount, nil)
	assert.JSONEq(t, `{"closed":null,"reports":{"nodes":[
		{"reporter":{"isDeleted":true},"subject":{"id":"3"},"comment":null,"snapshot":{"content":"Go away"}}]}}`,
		users[1].Do(`{ closed: report(id: 1) { id }
			reports { nodes { reporter { isDeleted } subject { id } comment snapshot { content } } } }`, nil).Raw)
	assert.Equal(t, "UPHELD", users[1].Do(uphold, vars{"id": 2}).Get("removeReportedTweet.status").Str)
}
