//go:build linux

package chaos

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"time"
)

// way is how the reader loses a thread.
type way string

const (
	unlisting   way = "being taken off its list"
	ungrouping  way = "being taken out of its group"
	restricting way = "its ceasing to be public"
	removing    way = "its removal"

	// openThreads is how many an author has granted at once. They last long enough to be in a snapshot of Redis.
	openThreads = 4

	createTweet = `mutation($t: CreateTweetInput!) { createTweet(createTweetInput: $t) { id } }`
)

// author posts threads that the reader may see, edits them, and revokes them.
type author struct {
	*workload
	user int
	open []*thread
}

func (a *author) step(dice *rand.Rand) {
	if len(a.open) < openThreads {
		a.post(dice)
		return
	}
	n := dice.IntN(len(a.open))
	switch t := a.open[n]; dice.IntN(3) {
	case 0:
		a.edit(dice, t)
	case 1:
		a.reply(dice, t)
	default:
		a.open = slices.Delete(a.open, n, n+1)
		a.revoke(dice, t)
	}
}

func onlyFor(list string, ids ...string) vars {
	return vars{"inheritViewPermissions": false, "inheritEditPermissions": true, list: append([]string{}, ids...)}
}

func (a *author) post(dice *rand.Rand) {
	t := &thread{word: a.newWord(), author: a.user, way: []way{unlisting, ungrouping, restricting, removing}[dice.IntN(4)]}
	c, input := a.anywhere(dice, a.user), vars{"content": a.content(t.word)}
	switch t.way {
	case unlisting:
		input["permissions"] = onlyFor("viewPermissionsUserIds", strconv.Itoa(reader))
	case ungrouping:
		group := c.send(write, `mutation($g: CreateGroupInput!) { createGroup(createGroupInput: $g) { id } }`,
			vars{"g": vars{"name": t.word, "userIds": []int{reader}}})
		if !group.ok() {
			return
		}
		t.groupID = group.get("createGroup.id").Str
		input["permissions"] = onlyFor("viewPermissionsGroupIds", t.groupID)
	}
	if dice.IntN(2) == 0 {
		if image := c.upload(); image.ok() {
			t.hasImage, input["imageIds"] = true, []string{image.get("uploadImage.id").Str}
		}
	}
	if made := c.send(write, createTweet, vars{"t": input}); made.ok() {
		t.id = made.get("createTweet.id").Str
		a.with(func() { a.threads = append(a.threads, t) })
		a.open = append(a.open, t)
	}
}

func (a *author) edit(dice *rand.Rand, t *thread) {
	content := a.content(t.word)
	done := a.anywhere(dice, a.user).send(write,
		`mutation($id: ID!, $c: String!) { updateTweet(id: $id, input: {content: $c}) { version content } }`,
		vars{"id": t.id, "c": content})
	if done.ok() {
		// The answer is read after the commit, and so may show an abandoned edit that landed later still.
		saved := edit{done.get("updateTweet.version").Int(), done.get("updateTweet.content").Str, done.ended}
		a.with(func() { t.edits = append(t.edits, saved) })
	}
}

func (a *author) reply(dice *rand.Rand, t *thread) {
	made := a.anywhere(dice, a.user).send(write, createTweet, vars{"t": vars{"content": a.content(t.word), "parentTweetId": t.id}})
	if made.ok() {
		a.with(func() { t.replies = append(t.replies, made.get("createTweet.id").Str) })
	}
}

// revoke fills one node's caches, revokes on the other, and at once looks again by every path.
func (a *author) revoke(dice *rand.Rand, t *thread) {
	node := dice.IntN(2)
	for _, path := range paths {
		a.look(a.on(node+1, reader), path, t)
	}
	a.with(func() { t.revoking = a.now() })
	for !a.tryToRevoke(a.on(node, a.user), t) {
		if node++; !a.rest(100 * time.Millisecond) {
			return
		}
	}
	a.with(func() { t.revoked = a.now() })

	var looking sync.WaitGroup
	for _, path := range paths {
		looking.Go(func() { a.look(a.on(node+1, reader), path, t) })
	}
	if t.way != removing {
		// These are what an open subscription must keep quiet about.
		a.edit(dice, t)
		a.reply(dice, t)
	}
	looking.Wait()
}

func (a *author) tryToRevoke(c client, t *thread) bool {
	switch t.way {
	case ungrouping:
		return c.send(write, `mutation($id: ID!, $u: ID!) { removeGroupMembers(id: $id, userIds: [$u]) { id } }`,
			vars{"id": t.groupID, "u": reader}).ok()
	case removing:
		done := c.send(write, `mutation($id: ID!) { removeTweet(id: $id) }`, vars{"id": t.id})
		return done.ok() || done.failure == "NOT_FOUND" // an earlier try got through
	default:
		return c.send(write, `mutation($id: ID!, $p: UpdateTweetPermissions!) { setTweetPermissions(id: $id, input: $p) { id } }`,
			vars{"id": t.id, "p": onlyFor("viewPermissionsUserIds")}).ok()
	}
}
