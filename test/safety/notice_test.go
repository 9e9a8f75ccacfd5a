package safety

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func inbox(reader *client) string {
	return reader.Do(`{ notifications { nodes { kind title text actor { id } tweet { id } reportedUser { userName } } } }`, nil).
		Get("notifications.nodes.#.[kind,title,text,actor,tweet,reportedUser.userName]").Raw
}

func TestAReporterLearnsTheOutcome(t *testing.T) {
	c := start(t)
	users := c.Users(4)
	admin, reporter, other, author := users[1], users[2], users[3], users[4]
	c.makeAdmin("user1")
	tweet := vars{"id": author.Post(vars{"content": "A threat\n\nand " + strings.Repeat("more ", 30)})}
	reporter.Do(reportTweet, tweet)
	other.Do(reportTweet, tweet)
	reporter.Do(`mutation { reportUser(id: 4) blockUser(id: 4) { id } }`, nil)
	for range 2 {
		admin.Do(dismiss, vars{"id": 3})
		admin.Do(uphold, vars{"id": 1})
	}
	const upheld, dismissed = `["REPORT_UPHELD",null,"Look",null,null,"user4"]`, `["REPORT_DISMISSED",null,null,null,null,"user4"]`
	assert.JSONEq(t, "["+upheld+","+dismissed+"]", inbox(reporter))
	assert.JSONEq(t, "["+upheld+"]", inbox(other))
	assert.JSONEq(t, `[["TWEET_REMOVED","A threat and `+strings.Repeat("more ", 17)+`mo…","Threats",null,null]]`, inbox(author))

	reporter.Do(reportUser, vars{"id": 4})
	admin.Do(dismiss, vars{"id": 4})
	assert.JSONEq(t, "["+dismissed+","+upheld+"]", inbox(reporter))
	author.Do(deleteAccount, nil)
	there, _ := c.moved()
	assert.JSONEq(t, `[["REPORT_UPHELD",null,"Look",null,null,"deleted user"]]`, inbox(there.As(3)))
}

func TestOneActAnswersACrowdOfReporters(t *testing.T) {
	c := start(t)
	const last = 253
	users := c.Users(last)
	c.makeAdmin("user1")
	for _, reporter := range users[3:last] {
		reporter.Do(reportUser, vars{"id": 2})
	}
	users[1].Do(suspend, vars{"id": 2})
	users[last].Do(reportUser, vars{"id": 2})
	require.NoError(t, c.App.Worker.Drain(t.Context()))
	for _, reporter := range users[3:last] {
		require.JSONEq(t, `[["REPORT_UPHELD",null,null,null,null,"user2"]]`, inbox(reporter))
	}
	assert.JSONEq(t, `["253"]`, users[1].Do(queue, nil).Get("reports.nodes.#.reporter.id").Raw)
}

func TestAPersonLearnsWhatWasRemovedAndThatTheyAreBack(t *testing.T) {
	c := start(t)
	users := c.Users(2)
	c.makeAdmin("user1")
	image := users[2].Upload(apptest.PNG(t, 2, 2), "").Get("id").Str
	wordless := users[2].Post(vars{"content": "", "imageIds": []string{image}})
	c.backdate("UPDATE tweets SET create_time = 86400")
	users[1].Do(takeDown, vars{"id": wordless})
	users[1].Do(takeDown, vars{"id": users[2].Post(vars{"title": "Cheap watches", "content": "Buy"})})
	users[1].Do(suspend, vars{"id": 2})
	for range 2 {
		users[1].Do(lift, vars{"id": 2})
	}
	assert.JSONEq(t, `[["SUSPENSION_LIFTED",null,null,null,null],["SUSPENDED",null,"Spam",null,null],
		["TWEET_REMOVED","Cheap watches","Spam",null,null],["TWEET_REMOVED","1970-01-02 00:00 UTC","Spam",null,null]]`, inbox(c.As(2)))
}
