package safety

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/tweet"
)

func TestRemovingATweetLeavesItsRepliesWithTheirAuthors(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	a, b := users[1], users[2]
	root := a.Post(vars{"content": "Root"})
	long := answer(b, root, "A long #answer")
	listed := users[3].Post(vars{"content": "Listed", "parentTweetId": long, "permissions": apptest.OnlyFor("1", "2")})
	own := answer(a, long, "Own")

	a.Do(removeTweet, vars{"id": root})
	assert.Empty(t, viewersOf(users, root))
	for author, id := range map[int]string{1: own, 2: long, 3: listed} {
		assert.Equal(t, []int{author}, viewersOf(users, id))
	}
	assert.JSONEq(t, `{"audience":"DETACHED","parent":null,"replyCount":0}`, read(b, long, "audience parent { id } replyCount"))
	assert.Equal(t, []string{"A long #answer"}, contents(b, `paginateTweets(filter: {hashtag: "answer"})`))
	assert.Contains(t, b.Request("GET", "/download", nil).Body, "A long #answer")
	assert.NotContains(t, c.Do(`{ trendingKeywords { word } }`, nil).Raw, "#answer")
	assert.Equal(t, []string{"REPLY_DETACHED A long #answer"}, c.news(b, "REPLY_DETACHED"))
	assert.Empty(t, c.news(a, "REPLY_DETACHED"))

	b.Fails(forbidden, setPermissions, vars{"id": long, "input": inherit})
	b.Fails(forbidden, createTweet, answering(long))
	b.Do(removeTweet, vars{"id": long})
	assert.Empty(t, viewersOf(users, long))
	assert.Equal(t, []int{3}, viewersOf(users, listed))
}

func TestARemovalThatIsCutShortHasErasedTheTweetAndIsFinished(t *testing.T) {
	c := start(t)
	users := c.Users(2)
	c.longThread(1200, "null")
	count := func(viewer *client) int64 {
		return viewer.Do(`{ user(id: 2) { tweetCount } }`, nil).Get("user.tweetCount").Int()
	}

	heal := c.failAfter(tweet.Reshared, 1)
	users[2].Fails("INTERNAL", removeTweet, vars{"id": numbered(2)})
	heal()
	assert.Empty(t, viewersOf(users, numbered(2)))
	users[2].Fails(forbidden, setPermissions, vars{"id": numbered(1200), "input": inherit})

	c.backdate("UPDATE jobs SET due_time = 0")
	require.NoError(t, c.App.Worker.Drain(t.Context()))
	const belowThree = 511 // the ten levels down to 1,023, on that side
	assert.EqualValues(t, belowThree, count(c.Client))
	assert.EqualValues(t, 1198, count(users[2]))
}

func TestADeletedAccountLeavesPlaceholdersWhereOthersReplied(t *testing.T) {
	c := start(t)
	users := c.Users(5)
	staff, member := users[1], users[2]
	c.Import(groupLine(1, "[2,3,5]"))
	image := staff.Upload(apptest.PNG(t, 2, 2), "").Get("id").Str
	root := staff.Post(vars{
		"content": "Welcome @user2", "title": "Title", "location": "Here", "hashtags": []string{"tag"}, "category": "News",
		"imageIds": []string{image}, "permissions": forGroup(1),
	})
	staff.Do(updateTweet, vars{"id": root})
	middle, unanswered := answer(staff, root, "Middle"), answer(staff, root, "Unanswered")
	reply, insult := answer(member, middle, "Reply"), answer(users[5], middle, "Insult")
	cohort := member.Post(vars{"content": "To the cohort", "permissions": forGroup(1)})
	act(member, "likeTweet", root)
	act(member, "favoriteTweet", root)
	act(staff, "blockUser", 5)

	staff.Do(deleteAccount, nil)
	users[1] = users[4]
	for _, id := range []string{root, middle, reply, cohort} {
		assert.Equal(t, []int{2, 3, 5}, viewersOf(users, id))
	}
	assert.Empty(t, viewersOf(users, unanswered))
	assert.Equal(t, []int{5}, viewersOf(users, insult))
	assert.JSONEq(t, `{"isRemoved":true,"authorId":"0","author":{"id":"0","isDeleted":true},"content":"","title":null,
		"location":null,"hashtags":[],"category":null,"images":[],"parts":[],"version":1,"lastEditor":null,"likeCount":0,
		"replyCount":1,"viewerCanReply":false,"audienceDetails":{"setBy":{"id":"0"}}}`,
		read(member, root, `isRemoved authorId author { id isDeleted } content title location hashtags category images { id }
			parts { text } version lastEditor { id } likeCount replyCount viewerCanReply audienceDetails { setBy { id } }`))
	assert.Equal(t, []string{"", "", "Reply"}, contents(users[3], threadOf(reply)))
	assert.Equal(t, []string{"To the cohort", "Reply"}, contents(member, "paginateTweets"))
	assert.Empty(t, contents(member, "feed(kind: FAVORITES)"))
	member.Fails(forbidden, acting("likeTweet"), vars{"id": root})
	member.Fails(forbidden, createTweet, answering(root))
	further := answer(users[3], reply, "Further")
	assert.Equal(t, []int{2, 3, 5}, viewersOf(users, further))

	member.Do(removeTweet, vars{"id": reply})
	users[5].Do(removeTweet, vars{"id": insult})
	assert.Empty(t, viewersOf(users, root), "it went with the last reply")
}
