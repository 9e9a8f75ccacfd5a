package bench

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const (
	repliers = 1_000
	// The starter is user 1, and the repliers follow.
	firstReplier, firstBystander = 2, repliers + 2

	publish = `mutation($id: ID!) {
		setTweetPermissions(id: $id, input: { inheritViewPermissions: true, inheritEditPermissions: true }) { id } }`
)

// BenchmarkPublish makes a long restricted thread public, and times other people's writes until every replier is told.
func BenchmarkPublish(b *testing.B) {
	binary := build(b)
	parents := map[string]func(random *rand.Rand, n int) int{
		"flat":   func(*rand.Rand, int) int { return 0 },
		"nested": func(random *rand.Rand, n int) int { return random.IntN(n) },
	}
	onEachBackEnd(b, func(b *testing.B, backEnd string) {
		for name, parent := range parents {
			measureOnce(b, name, func(b *testing.B) figures {
				site := install(b, binary, backEnd)
				site.load(b, writeLines(b, func(write func(object)) { writeRestrictedThread(write, parent) }))
				site.index(b)
				return newDriver(site.tokens(b)).timePublishing(b, start(b, site.command("serve"), site.helpers...))
			})
		}
	})
}

func writeRestrictedThread(write func(object), parent func(*rand.Rand, int) int) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, id := range everyone.ids() {
		write(object{"type": "user", "id": id, "userName": "user" + extremeID(0, id)[26:]})
	}
	write(object{"type": "group", "id": 1, "name": "Repliers", "creatorId": 1, "userIds": users{firstReplier, repliers}.ids()})
	write(object{"type": "tweet", "id": extremeID(threadKind, 0), "authorId": 1, "content": "Between us", "permissions": object{
		"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsGroupIds": []int{1},
	}})
	for n := 1; n <= crowd; n++ {
		write(object{
			"type": "tweet", "id": extremeID(threadKind, n), "authorId": firstReplier + n%repliers, "content": sentence(random),
			"parentTweetId": extremeID(threadKind, parent(random, n)),
		})
	}
}

func (d driver) timePublishing(b *testing.B, s server) figures {
	ask := func(viewer int, query string, variables object) gjson.Result {
		var answer bytes.Buffer
		require.NoError(b, d.send(s.url, viewer, operation(query, variables), &answer))
		require.False(b, gjson.Get(answer.String(), "errors").Exists(), answer.String())
		return gjson.Get(answer.String(), "data")
	}
	root := object{"id": extremeID(threadKind, 0)}
	began := time.Now()
	// A request that runs out of time leaves the rest to the worker, so the thread itself says when it is done.
	go func() { _ = d.send(s.url, 1, operation(publish, root), &bytes.Buffer{}) }()

	var waits []time.Duration
	var slowest, public time.Duration
	for told := 0; told < repliers; {
		require.Less(b, time.Since(began), 20*time.Minute)
		bystander, sent := firstBystander+len(waits)%(userCount-firstBystander), time.Now()
		ask(bystander, `mutation { createTweet(createTweetInput: {content: "Meanwhile"}) { id } }`, nil)
		waits = append(waits, time.Since(sent))
		slowest = max(slowest, time.Since(sent))

		if public == 0 && ask(bystander, `query($id: ID!) { canViewTweet(tweetId: $id) }`, root).Get("canViewTweet").Bool() {
			public = time.Since(began)
			require.Zero(b, ask(bystander, `query($id: ID!) { tweet(id: $id) { replyCount } }`, root).Get("tweet.replyCount").Int())
		}
		for public != 0 && told < repliers &&
			ask(firstReplier+told, `{ unreadNotificationCount }`, nil).Get("unreadNotificationCount").Int() == crowd/repliers {
			told++
		}
		time.Sleep(60 * time.Millisecond) // within a replier's rate limit
	}
	return figures{
		"slowest-write-ms": millis(slowest), "median-write-ms": millis(median(waits)),
		"public-s": public.Seconds(), "all-told-s": time.Since(began).Seconds(),
	}
}
