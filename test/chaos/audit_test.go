//go:build linux

package chaos

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// audit stops the workload, and compares its history and what the site now holds with the rules.
func (w *workload) audit() {
	w.stop()
	w.sweep()
	for node := range w.nodes {
		w.auditThreads(node)
		w.auditFollows(node)
	}
	w.auditSearch()
	w.auditRoleModels()
	repeats := w.auditMail()
	for _, part := range w.parts {
		part.requireAlive()
	}

	v := w.check()
	assert.Empty(w.t, v.leaks, "reads after a revocation showed the tweet")
	assert.Empty(w.t, v.stale, "reads missed an acknowledged write")
	assert.Empty(w.t, w.surprises, "a fault may cause only UNAVAILABLE, or no answer")

	seen, revoked := map[kind]int{}, 0
	for _, s := range w.sightings {
		seen[s.kind]++
	}
	for _, path := range append(paths, subscription) {
		assert.Positive(w.t, seen[path], "no %s ever showed a tweet, so none could leak", path)
	}
	for _, t := range w.threads {
		if t.revoked != 0 {
			revoked++
		}
	}
	assert.Positive(w.t, revoked)
	w.t.Logf("checked %d requests, %d threads, %d revocations, %d sightings %v, %d careers, %d e-mails (%d came twice)",
		len(w.calls), len(w.threads), revoked, len(w.sightings), seen, len(w.careers), len(w.announcements)*len(subscribers), repeats)
}

// pages reads a list to its end. The query takes $id and $after.
func (w *workload) pages(node, user int, query, path, id string) (ids []string) {
	for after := any(nil); ; {
		page := w.insist(node, user, list, query, vars{"id": id, "after": after}).get(path)
		ids = append(ids, stringsOf(page.Get("nodes.#.id"))...)
		if after = page.Get("endCursor").Str; !page.Get("hasNextPage").Bool() {
			return ids
		}
	}
}

const wholePage = `(limit: 100, after: $after) { nodes { id } hasNextPage endCursor }`

func stringsOf(array gjson.Result) (values []string) {
	for _, value := range array.Array() {
		values = append(values, value.String())
	}
	return values
}

// auditThreads has each author read back all that was acknowledged.
func (w *workload) auditThreads(node int) {
	listed := map[int][]string{}
	for user := firstAuthor; user < firstCareer; user++ {
		id := strconv.Itoa(user)
		listed[user] = w.pages(node, user,
			`query($id: ID!, $after: String) { user(id: $id) { tweets`+wholePage+` } }`, "user.tweets", id)
		count := w.insist(node, user, single, `query($id: ID!) { user(id: $id) { tweetCount } }`, vars{"id": id}).get("user.tweetCount")
		assert.EqualValues(w.t, len(listed[user]), count.Int(), "the tweetCount of user %d", user)
	}
	for _, t := range w.threads {
		tweet := w.insist(node, t.author, single, `query($id: ID!) { tweet(id: $id) {
			version content likeCount replyCount images { url } replies(limit: 100) { nodes { id } } } }`, vars{"id": t.id}).get("tweet")
		if t.way == removing && t.revoking != 0 {
			assert.False(w.t, t.revoked != 0 && tweet.IsObject(), "%s is back after its removal", t.word)
			continue
		}
		if !assert.True(w.t, tweet.IsObject(), "%s is lost", t.word) {
			continue
		}
		assert.Contains(w.t, listed[t.author], t.id, "%s is not among its author's tweets", t.word)
		for _, e := range t.edits {
			now := tweet.Get("version").Int()
			assert.True(w.t, now > e.version || now == e.version && tweet.Get("content").Str == e.content, "an edit of %s is lost", t.word)
		}
		replies := stringsOf(tweet.Get("replies.nodes.#.id"))
		assert.Subset(w.t, replies, t.replies, "a reply to %s is lost", t.word)
		assert.EqualValues(w.t, len(replies), tweet.Get("replyCount").Int(), "the replyCount of %s", t.word)
		w.auditCount(mark{target: t.id}, tweet.Get("likeCount").Int())
		if t.hasImage {
			fetched := w.until(func() answer { return w.patient(node, t.author).fetch(tweet.Get("images.0.url").Str) })
			assert.NotEmpty(w.t, fetched.body, "the image of %s is lost", t.word)
		}
	}
}

// auditCount is exact but for the marks whose writes were not acknowledged, each of which counts once or not at all.
func (w *workload) auditCount(m mark, count int64) {
	fans := map[state]int64{}
	for _, f := range w.fans {
		fans[f.marks[m]]++
	}
	assert.True(w.t, fans[on] <= count && count <= fans[on]+fans[unknown],
		"%+v counts %d, with %d acknowledged and %d in doubt", m, count, fans[on], fans[unknown])
}

func (w *workload) auditFollows(node int) {
	for user := firstCareer; user <= people; user++ {
		m := mark{isFollow: true, target: strconv.Itoa(user)}
		found := w.insist(node, reader, single, `query($id: ID!) { user(id: $id) { followerCount followers { nodes { id } } } }`,
			vars{"id": user}).get("user")
		followers := stringsOf(found.Get("followers.nodes.#.id"))
		assert.EqualValues(w.t, len(followers), found.Get("followerCount").Int(), "the followerCount of user %d", user)
		for _, f := range w.fans {
			if f.marks[m] != unknown {
				assert.Equal(w.t, f.marks[m] == on, slices.Contains(followers, strconv.Itoa(f.user)), "whether %d follows %d", f.user, user)
			}
		}
	}
}

func (w *workload) auditSearch() {
	for i, t := range w.threads {
		if t.way != removing {
			await(w.t, t.word+" to be found by search", func() bool {
				found := w.insist(i, t.author, search, searchWord, vars{"word": t.word})
				return slices.Contains(stringsOf(found.get("searchTweets.nodes.#.id")), t.id)
			})
		}
	}
}

func (w *workload) auditRoleModels() {
	require.NotEmpty(w.t, w.careers)
	for user, job := range w.careers {
		await(w.t, "a role model for "+job, func() bool {
			found := w.insist(user, reader, roleModels, findModels, vars{"goal": job})
			return slices.Contains(stringsOf(found.get("roleModels.#.user.id")), strconv.Itoa(user))
		})
	}
}

// auditMail waits for every announcement to reach every subscriber, and counts the repeats.
func (w *workload) auditMail() (repeats int) {
	require.NotEmpty(w.t, w.announcements)
	await(w.t, "every e-mail", func() bool {
		arrived := map[letter]int{}
		for _, l := range w.letters() {
			arrived[letter{l.to, strings.TrimSpace(l.subject)}]++
		}
		for _, title := range w.announcements {
			for _, user := range subscribers {
				if arrived[letter{addressOf(user), title}] == 0 {
					return false
				}
			}
		}
		for count := range maps.Values(arrived) {
			repeats += count - 1
		}
		return true
	})
	return repeats
}
