package safety

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

var (
	sameName    = vars{"name": "user3", "email": "fresh@example.org"}
	sameAddress = vars{"name": "fresh", "email": "User3@example.org"}
)

// reportAndLeave has user 2 report a tweet of user 3's (report 1) and user 3 (report 2), who then leaves.
func reportAndLeave(t *testing.T) (c *community, admin *client) {
	c = start(t)
	users := c.Users(3)
	c.makeAdmin("user1")
	image := users[3].Upload(apptest.PNG(t, 2, 2), "A knife").Get("id").Str
	users[2].Do(reportTweet, vars{"id": users[3].Post(vars{"content": "A threat", "imageIds": []string{image}})})
	users[2].Do(reportUser, vars{"id": 3})
	users[3].Do(moveTo, vars{"email": "throwaway@example.org"})
	users[3].Do(deleteAccount, nil)
	c.backdate("UPDATE jobs SET due_time = 0")
	require.NoError(t, c.App.Worker.Drain(t.Context()))
	require.NoError(t, c.App.Images.Sweep(t.Context()))
	return c, users[1]
}

func TestOpenReportsOutliveTheirSubjectAndHoldTheirNames(t *testing.T) {
	c, admin := reportAndLeave(t)
	c.passDays(1000)
	there, export := c.moved()
	assert.NotContains(t, export, "user3")
	for _, reader := range []*client{admin, there.As(1)} {
		assert.JSONEq(t, `[{"id":"1","reporter":{"id":"2"},"subject":{"id":"3"},
			"snapshot":{"content":"A threat","images":[{"alt":"A knife"}],"editor":{"id":"3"}}},
			{"id":"2","reporter":{"id":"2"},"subject":{"id":"3"},"snapshot":null}]`, reader.Do(queue, nil).Get("reports.nodes").Raw)
		reader.Fails(conflict, signUp, sameName)
		reader.Fails(conflict, signUp, sameAddress)
		reader.Fails(conflict, moveTo, vars{"email": "throwaway@example.org"})
	}

	assert.Equal(t, "DISMISSED", admin.Do(dismiss, vars{"id": 1}).Get("dismissReport.status").Str)
	c.Fails(conflict, signUp, sameAddress)
	admin.Do(dismiss, vars{"id": 2})
	require.NoError(t, c.App.Images.Sweep(t.Context()))
	c.assertEmpty("reports", "reported_images", "images")
	admin.Fails(notFound, suspend, vars{"id": 3})
	c.Do(signUp, sameName)
	c.Do(signUp, sameAddress)
}

func TestADismissalLeavesOnlyTheUsualHold(t *testing.T) {
	c, admin := reportAndLeave(t)
	admin.Do(dismiss, vars{"id": 1})
	admin.Do(dismiss, vars{"id": 2})
	c.Do(signUp, sameAddress)
	c.Fails(conflict, signUp, sameName)
}

func (c *community) assertHeldForAYear() {
	c.t.Helper()
	c.passDays(364)
	c.Fails(conflict, signUp, sameName)
	c.Fails(conflict, signUp, sameAddress)
	c.passDays(1)
	c.assertEmpty("name_claims WHERE user_id = 3")
	c.Do(signUp, sameName)
	c.Do(signUp, sameAddress)
}

func TestAnUpheldReportHoldsADeletedAccountsNamesForAYear(t *testing.T) {
	t.Run("of a tweet", func(t *testing.T) {
		c, admin := reportAndLeave(t)
		assert.Equal(t, "UPHELD", admin.Do(uphold, vars{"id": 1}).Get("removeReportedTweet.status").Str)
		admin.Do(dismiss, vars{"id": 2})
		c.assertEmpty("reports", "reported_images", "notifications WHERE user_id = 3")
		c.assertHeldForAYear()
	})
	t.Run("of the user", func(t *testing.T) {
		c, admin := reportAndLeave(t)
		admin.Do(dismiss, vars{"id": 1})
		admin.Do(suspend, vars{"id": 3})
		c.assertEmpty("reports", "users WHERE suspended_reason IS NOT NULL")
		assert.Equal(t, "USER_SUSPENDED 1>3", acts(admin)[0])
		c.assertHeldForAYear()
	})
}

func TestASuspendedAccountsNamesAreHeldForAYear(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	c.makeAdmin("user1")
	users[1].Do(suspend, vars{"id": 3})
	require.NoError(t, c.App.Eraser.DeleteAsOperator(t.Context(), 3))
	c.assertHeldForAYear()
}

func TestAChangeOfAddressTellsNobodyOfAReport(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	users[2].Do(reportUser, vars{"id": 3})
	users[3].Do(moveTo, vars{"email": "elsewhere@example.org"})
	c.Do(signUp, sameAddress)
}

func TestTheLastAdministratorCannotLeave(t *testing.T) {
	c := start(t)
	users := c.Users(2)
	c.makeAdmin("user1")
	assert.Contains(t, users[1].Fails(forbidden, deleteAccount, nil).Get("message").Str, "last administrator")
	require.ErrorContains(t, c.App.Eraser.DeleteAsOperator(t.Context(), 1), "last administrator")
	c.makeAdmin("user2")
	users[1].Do(deleteAccount, nil)
	users[2].Fails(forbidden, deleteAccount, nil)
}
