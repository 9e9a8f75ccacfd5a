package model_test

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/test/model"
)

const (
	openText   = "for now"
	secretText = "the later secret"
)

// readPaths are the ways to a tweet. Each answer holds its text, or true, if and only if the reader may see it.
var readPaths = []string{
	`query($id: ID!) { tweet(id: $id) { content } }`,
	`query($id: ID!) { tweets(ids: [$id]) { content } }`,
	`query($id: ID!) { canViewTweet(tweetId: $id) }`,
	`query($parent: ID!) { paginateTweets(filter: {parentTweetId: $parent}) { nodes { content } } }`,
	`query($reply: ID!) { tweet(id: $reply) { parent { content } } }`,
	`{ paginateTweets(limit: 3) { nodes { content } } }`,
}

// grant is a tweet of Ada's that Bob sees through every link that can be cut: it inherits from a root whose list
// names an outer group, which holds an inner one, which lists him.
type grant struct {
	*stage
	outer, inner model.GroupID
	root, tweet  *model.Tweet
	// reply is Bob's own, so he goes on seeing it.
	reply *model.Tweet
}

var revocations = map[string]func(grant) change{
	"list":           func(g grant) change { return g.setPermissions(ada, g.root, viewableBy(users(cyd))) },
	"own list":       func(g grant) change { return g.setPermissions(ada, g.tweet, viewableBy(users(cyd))) },
	"membership":     func(g grant) change { return g.removeMembers(ada, g.inner, users(bob)) },
	"leaving":        func(g grant) change { return g.leaveGroup(bob, g.inner) },
	"nesting":        func(g grant) change { return g.removeMembers(ada, g.outer, groups(g.inner)) },
	"deleting group": func(g grant) change { return g.removeGroup(ada, g.inner) },
}

func newGrant(s *stage) grant {
	g := grant{stage: s}
	g.inner = s.must(s.createGroup(ada, model.NewGroup{Name: "Inner", Holds: users(bob)})).group
	g.outer = s.must(s.createGroup(ada, model.NewGroup{Name: "Outer", Holds: groups(g.inner)})).group
	g.root = s.post(ada, nil, viewableBy(groups(g.outer)))
	g.tweet = s.must(s.createTweet(ada, model.NewTweet{Text: model.Text{Content: openText}, Parent: g.root.ID})).tweet
	g.reply = s.post(bob, g.tweet, inherited)
	return g
}

func (g grant) read(viewer model.UserID, node int, path string) (body string, seen bool) {
	response := g.client(viewer, node).Send(path, object{"id": g.tweet.ID, "parent": g.root.ID, "reply": g.reply.ID})
	assert.Empty(g.t, response.Code(), response.Body)
	return response.Body, strings.Contains(response.Body, openText) || strings.Contains(response.Body, "true")
}

// readDuring has Bob read by every path on every node, from before a write until after it. Ada reads too, which
// brings her later text into the caches that he uses.
func (g grant) readDuring(write func(revoked *atomic.Bool)) {
	var revoked, written atomic.Bool
	var warm, readers sync.WaitGroup
	defer readers.Wait()
	defer written.Store(true)

	for node := range g.nodes {
		readers.Go(func() {
			for !written.Load() {
				g.read(ada, node, readPaths[0])
			}
		})
		for _, path := range readPaths {
			warm.Add(1)
			readers.Go(func() {
				body, seen := g.read(bob, node, path)
				assert.True(g.t, seen, "hidden before the revocation: %s\n%s", path, body)
				warm.Done()
				for final := false; !final; {
					final = written.Load()
					afterRevocation := revoked.Load()
					body, seen := g.read(bob, node, path)
					assert.False(g.t, afterRevocation && seen, "node %d after the revocation: %s\n%s", node, path, body)
					assert.NotContains(g.t, body, secretText, "node %d: %s", node, path)
				}
			})
		}
	}
	warm.Wait()
	write(&revoked)
}
