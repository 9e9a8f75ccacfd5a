package safety

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestSomeoneTakenOffAListAddsNothingToTheConversation(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	ann, bob := users[1], users[2]
	c.Import(groupLine(1, "[2,3]"))
	root := ann.Post(vars{"content": "Root", "permissions": forGroup(1)})
	image := bob.Upload(apptest.PNG(t, 2, 2), "").Get("id").Str
	old := bob.Post(vars{"content": "First", "parentTweetId": root, "imageIds": []string{image}})
	bob.Do(updateTweet, vars{"id": old, "content": "Old"})
	ann.Do(`mutation { removeGroupMembers(id: 1, userIds: [2]) { id } }`, nil)

	assert.JSONEq(t, `{"content":"Old","viewerCanEdit":false,"viewerCanReply":false}`,
		read(bob, old, "content viewerCanEdit viewerCanReply"))
	bob.Fails(forbidden, createTweet, answering(old))
	bob.Fails(notFound, createTweet, answering(root))
	bob.Fails(forbidden, updateTweet, vars{"id": old})
	bob.Fails(forbidden, `mutation($id: ID!) { restoreTweetRevision(id: $id, version: 1) { id } }`, vars{"id": old})
	bob.Fails(forbidden, `mutation($id: ID!) { setImageAlt(id: $id, alt: "An insult") { id } }`, vars{"id": image})
	bob.Fails(forbidden, setPermissions, vars{"id": old, "input": apptest.OnlyFor("1", "3")})

	share(ann, root, inherit)
	bob.Fails(forbidden, createTweet, answering(old)) // keeping its audience gives him no place in it
	bob.Do(removeTweet, vars{"id": old})
	assert.Equal(t, []string{"Root"}, contents(users[3], threadOf(root)))
}

func TestABlockEndsContactInConversations(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	ann, bob, third := users[1], users[2], users[3]
	hers, his := ann.Post(vars{"content": "Hers"}), bob.Post(vars{"content": "His"})
	underHers, underHis := answer(third, hers, "Under hers"), answer(third, his, "Under his")
	insult, retort := answer(bob, hers, "An #insult"), answer(ann, underHis, "Retort")
	watcher := third.Subscribe(apptest.SSE, `subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { tweet { id } } }`,
		vars{"ids": []string{insult}})
	assert.Contains(t, c.Do(`{ trendingKeywords { word } }`, nil).Raw, "#insult")

	act(ann, "blockUser", 2)
	assert.Equal(t, "null", watcher.Next().Get("tweetChanged.tweet").Raw)
	assert.Equal(t, []int{2}, viewersOf(users, insult))
	assert.Equal(t, `{"replyCount":1}`, read(third, hers, "replyCount"))
	assert.NotContains(t, c.Do(`{ trendingKeywords { word } }`, nil).Raw, "#insult")
	assert.Equal(t, []int{0, 1, 3}, viewersOf(users, retort))
	for _, refused := range []struct {
		who             *client
		thirds, ownOnce string
	}{{bob, underHers, insult}, {ann, underHis, retort}} {
		refused.who.Fails(forbidden, createTweet, answering(refused.thirds))
		refused.who.Fails(forbidden, createTweet, answering(refused.ownOnce))
		refused.who.Fails(forbidden, updateTweet, vars{"id": refused.ownOnce})
	}

	const report = `mutation($id: ID!) { reportTweet(id: $id) }`
	ann.Do(report, vars{"id": insult})
	ann.Do(report, vars{"id": his})
	ann.Fails(notFound, report, vars{"id": bob.Post(vars{"content": "Private", "permissions": apptest.OnlyFor("3")})})
	bob.Fails(notFound, report, vars{"id": hers})

	act(ann, "unblockUser", 2)
	assert.Equal(t, []int{0, 1, 2, 3}, viewersOf(users, insult))
	assert.Contains(t, c.Do(`{ trendingKeywords { word } }`, nil).Raw, "#insult")
}

func TestWhoeverBeganAConversationHidesRepliesAndClosesIt(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	ann, bob := users[1], users[2]
	root := ann.Post(vars{"content": "Root"})
	middle := answer(users[3], root, "Middle")
	rude := answer(bob, middle, "Rude")

	users[3].Fails(forbidden, acting("hideReply"), vars{"id": rude})
	ann.Fails(badInput, acting("hideReply"), vars{"id": root})
	act(ann, "hideReply", rude)
	assert.Equal(t, []int{1, 2}, viewersOf(users, rude))
	assert.Equal(t, `{"isHidden":true}`, read(bob, rude, "isHidden"))
	assert.Equal(t, `{"replyCount":0}`, read(users[3], middle, "replyCount"))
	assert.Empty(t, c.news(users[3], "REPLY"))
	bob.Fails(forbidden, createTweet, answering(rude))
	bob.Fails(forbidden, updateTweet, vars{"id": rude})
	bob.Fails(forbidden, acting("unhideReply"), vars{"id": rude})
	act(ann, "unhideReply", rude)
	assert.Equal(t, []string{"Root", "Middle", "Rude"}, contents(c.Client, threadOf(root)))

	bob.Fails(forbidden, acting("closeConversation"), vars{"id": rude})
	act(ann, "closeConversation", rude)
	assert.JSONEq(t, `{"conversationIsClosed":true,"viewerCanReply":false,"viewerBeganConversation":false}`,
		read(bob, middle, "conversationIsClosed viewerCanReply viewerBeganConversation"))
	assert.Contains(t, bob.Fails(forbidden, createTweet, answering(middle)).Get("message").Str, "closed")
	bob.Do(updateTweet, vars{"id": rude})
	act(ann, "reopenConversation", root)
	answer(bob, middle, "Again")
}

func TestAMutedConversationTellsOnlyOfChangesToOnesOwnTweets(t *testing.T) {
	c := start(t)
	users := c.Users(2)
	ann, bob := users[1], users[2]
	root, elsewhere := ann.Post(vars{"content": "Root"}), bob.Post(vars{"content": "Elsewhere"})
	his := answer(bob, root, "His")
	act(bob, "muteConversation", his)
	assert.Equal(t, `{"viewerMutesConversation":true}`, read(bob, root, "viewerMutesConversation"))
	answer(ann, his, "Muted")
	answer(ann, root, "Muted too, @user2")
	act(ann, "likeTweet", his)
	answer(ann, elsewhere, "Heard")
	assert.Equal(t, []string{"REPLY Heard"}, c.news(bob, "REPLY", "MENTION", "LIKE"))

	act(bob, "unmuteConversation", root)
	answer(ann, his, "Heard again")
	assert.Equal(t, []string{"REPLY Heard again", "REPLY Heard"}, c.news(bob, "REPLY"))
	act(bob, "muteConversation", root)
	ann.Do(removeTweet, vars{"id": root})
	assert.Equal(t, []string{"REPLY_DETACHED His"}, c.news(bob, "REPLY_DETACHED"))
}

func TestAMutedPersonLeavesLatestButNotTheirOwnPageOrAThread(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	reader := users[1]
	root := users[3].Post(vars{"content": "Root"})
	act(reader, "muteUser", 2)
	stream := reader.Subscribe(apptest.SSE, `subscription { tweetAdded { content } }`, nil)
	answer(users[2], root, "Noise")
	users[3].Post(vars{"content": "Next"})

	assert.Equal(t, "Next", stream.Next().Get("tweetAdded.content").Str)
	assert.Equal(t, []string{"Next", "Root"}, contents(reader, "paginateTweets"))
	assert.Equal(t, []string{"Noise"}, contents(reader, "paginateTweets(filter: {authorId: 2})"))
	assert.Equal(t, []string{"Root", "Noise"}, contents(reader, threadOf(root)))
}

func TestAMentionStaysWithThePersonWhoHadTheName(t *testing.T) {
	c := start(t)
	users := c.Users(3)
	rename := func(user *client, name string) {
		user.Do(`mutation($name: String) { updateProfile(input: {userName: $name}) { id } }`, vars{"name": name})
	}
	rename(users[2], "eve")
	id := users[1].Post(vars{"content": "謝謝＠ＥＶＥ的建議, @later."})
	rename(users[2], "evelyn")
	c.backdate("DELETE FROM name_claims WHERE expire_time > 0")
	rename(users[3], "eve")
	c.Import(`{"type":"user","id":4,"userName":"later"}`)
	mentions := func() string {
		return c.Do(`query($id: ID!) { tweet(id: $id) { parts { kind text target user { id } } } }`, vars{"id": id}).
			Get(`tweet.parts.#(kind=="MENTION")#.[text,target,user.id]`).Raw
	}
	assert.JSONEq(t, `[["＠ＥＶＥ","evelyn","2"],["@later","later"]]`, mentions())

	users[1].Do(updateTweet, vars{"id": id, "content": "謝謝＠ＥＶＥ的建議, @later. And @user1"})
	assert.JSONEq(t, `[["＠ＥＶＥ","evelyn","2"],["@later","later"],["@user1","user1","1"]]`, mentions())
	assert.Len(t, c.news(users[2], "MENTION"), 1)
	assert.Empty(t, c.news(users[3], "MENTION"))
}
