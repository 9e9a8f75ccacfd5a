package bench

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	// The admin writes what everyone hears, and the stranger what nobody does.
	admin, stranger = userCount, userCount - 1
	watchedKind     = 5
	watchedEach     = 20
	// circleGroup holds the circle, and farGroup nobody who listens. Everyone is in one more group, which no tweet names.
	circleGroup, farGroup = 1, 2

	rounds = 5
	// roundTime is longer than any subscriber puts off a look. Small writes come at the rate limit of one account.
	roundTime, writesARound = 500 * time.Millisecond, 9

	createFromInput = "mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }"
	eventFields     = standardFields + " author { id userName } images { id thumbnailUrl } likeCount replyCount viewerLiked"
)

var circle = users{1, 10}

// news is a kind of write, and who hears of it.
type news struct {
	name    string
	hearers users
	// path is where an event has the text of the write.
	path  string
	write func(text string) call
}

// channel is a subscription, with the write that all its listeners hear and others that few or none do.
type channel struct {
	name    string
	request func(listener int) []byte
	forAll  news
	forFew  []news
}

func mutate(caller int, query string, variables object) call {
	return call{caller: caller, body: operation(query, variables)}
}

func posting(caller int, mention string, groupIDs ...int) func(string) call {
	return func(text string) call {
		input := object{"content": mention + text, "title": text}
		if groupIDs != nil {
			input["permissions"] = object{
				"inheritViewPermissions": false, "inheritEditPermissions": true, "viewPermissionsGroupIds": groupIDs,
			}
		}
		return mutate(caller, createFromInput, object{"input": input})
	}
}

func editing(n int) func(string) call {
	return func(text string) call {
		return mutate(admin, "mutation($id: ID!, $text: String!) { updateTweet(id: $id, input: { content: $text }) { id } }",
			object{"id": extremeID(watchedKind, n), "text": text})
	}
}

func announcing(text string) call {
	return mutate(admin, `mutation($text: String!) { announce(title: "News", text: $text) { id } }`, object{"text": text})
}

func always(query string) func(int) []byte { return func(int) []byte { return operation(query, nil) } }

// watching gives everyone tweet 0, the circle tweet 1, nobody tweet 2, and each some others.
func watching(listener int) []byte {
	ids := []string{extremeID(watchedKind, 0)}
	if circle.has(listener) {
		ids = append(ids, extremeID(watchedKind, 1))
	}
	for len(ids) < watchedEach {
		ids = append(ids, extremeID(watchedKind, 3+listener+len(ids)))
	}
	return operation("subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { id tweet { "+eventFields+" } } }", object{"ids": ids})
}

var channels = []channel{
	{
		name: "tweetAdded", request: always("subscription { tweetAdded { " + eventFields + " } }"),
		forAll: news{path: "data.tweetAdded.content", write: posting(admin, "")},
		forFew: []news{
			{name: "to-ten", hearers: circle, path: "data.tweetAdded.content", write: posting(admin, "", circleGroup)},
			{name: "to-nobody", write: posting(stranger, "", farGroup)},
		},
	},
	{
		name: "tweetAdded-following", request: always("subscription { tweetAdded(following: true) { " + eventFields + " } }"),
		forAll: news{path: "data.tweetAdded.content", write: posting(admin, "")},
		forFew: []news{{name: "to-nobody", write: posting(stranger, "")}},
	},
	{
		name: "tweetChanged", request: watching,
		forAll: news{path: "data.tweetChanged.tweet.content", write: editing(0)},
		forFew: []news{
			{name: "to-ten", hearers: circle, path: "data.tweetChanged.tweet.content", write: editing(1)},
			{name: "to-nobody", write: editing(2)},
		},
	},
	{
		name:    "notificationAdded",
		request: always("subscription { notificationAdded { id kind text createTime actor { id userName } tweet { id title } } }"),
		forAll:  news{path: "data.notificationAdded.text", write: announcing},
		forFew: []news{
			{name: "to-one", hearers: users{1, 1}, path: "data.notificationAdded.tweet.title", write: posting(admin, "@user1 ")},
			{name: "to-nobody", write: posting(stranger, "")},
		},
	},
}

func writeListeners(write func(object)) {
	for _, id := range everyone.ids() {
		write(object{"type": "user", "id": id, "userName": fmt.Sprint("user", id), "isAdmin": id == admin})
	}
	write(object{"type": "group", "id": circleGroup, "name": "Circle", "creatorId": admin, "userIds": circle.ids()})
	write(object{"type": "group", "id": farGroup, "name": "Far", "creatorId": stranger, "userIds": []int{stranger}})
	write(object{"type": "group", "id": farGroup + 1, "name": "All", "creatorId": admin, "userIds": everyone.ids()})
	for n := range userCount {
		write(object{"type": "tweet", "id": extremeID(watchedKind, n), "authorId": admin, "content": "Watched", "createTime": 1})
	}
	for id := 1; id < admin; id++ {
		write(object{"type": "follow", "followerId": id, "followeeId": admin})
	}
}

// BenchmarkStreams has ten listeners too, to show what a write costs by itself.
func BenchmarkStreams(b *testing.B) {
	binary := build(b)
	onEachBackEnd(b, func(b *testing.B, backEnd string) {
		site := install(b, binary, backEnd)
		site.load(b, writeLines(b, writeListeners))
		site.index(b)
		d := newDriver(site.tokens(b))
		for _, size := range []struct {
			name  string
			over  transport
			count int
		}{
			{"10-sockets", overSocket, 10}, {"500-sockets", overSocket, 500}, {"5000-sockets", overSocket, 5000},
			{"500-sse", overEvents, 500}, {"5000-sse", overEvents, 5000},
		} {
			b.Run(size.name, func(b *testing.B) {
				for _, c := range channels {
					b.Run(c.name, func(b *testing.B) { d.measureChannel(b, site, c, size.over, users{1, size.count}) })
				}
			})
		}
	})
}

// fanOut is a server with listeners.
type fanOut struct {
	driver
	server
	audience
}

func (d driver) measureChannel(b *testing.B, site installation, c channel, over transport, listeners users) {
	f := fanOut{driver: d, server: start(b, site.command("serve"), site.helpers...)}
	c.forAll.hearers = listeners
	f.tell(b, news{write: posting(stranger, "")}) // what a first request sets up is no listener's
	alone := peakMemory(f.pids[0])
	f.audience = d.listen(b, f.server, over, listeners, c.request)
	f.tell(b, c.forAll)

	measureOnce(b, "to-all", func(b *testing.B) figures {
		cpu, last := f.inRounds(b, c.forAll, 1)
		return figures{
			"cpu-µs/event": micros(cpu) / float64(listeners.count), "last-ms": millis(last),
			"peak-KB/listener": float64(peakMemory(f.pids[0])-alone) / 1024 / float64(listeners.count),
		}
	})
	for _, n := range c.forFew {
		measureOnce(b, n.name, func(b *testing.B) figures {
			writes := writesARound
			if n.hearers.count > 0 {
				writes = 1
			}
			cpu, last := f.inRounds(b, n, writes)
			f.tell(b, c.forAll) // a stray event would come before this one
			return figures{"cpu-µs/write": micros(cpu) / float64(writes), "last-ms": millis(last)}
		})
	}
	if c.name == channels[0].name {
		measureOnce(b, "idle", func(b *testing.B) figures {
			const heartbeat = 12 * time.Second
			before := f.exactCPU(b)
			time.Sleep(heartbeat)
			return figures{"cpu-ms/s": millis(f.exactCPU(b)-before) / heartbeat.Seconds()}
		})
	}
}

// inRounds gives the median CPU of a round, the upkeep of its connections included, and the median time from sending a
// write until the last hearer has it.
func (f fanOut) inRounds(b *testing.B, n news, writes int) (cpu, last time.Duration) {
	var cpus, lasts []time.Duration
	for range rounds {
		before := f.exactCPU(b)
		for range writes {
			took := f.tell(b, n)
			lasts = append(lasts, took)
			time.Sleep(roundTime/time.Duration(writes) - took)
		}
		cpus = append(cpus, f.exactCPU(b)-before)
	}
	return median(cpus), median(lasts)
}

func (f fanOut) tell(b *testing.B, n news) time.Duration {
	began := time.Now()
	text := fmt.Sprint("We mended the north quay this morning, at ", began.UnixNano())
	write := n.write(text)
	var answer bytes.Buffer
	require.NoError(b, f.send(f.url, write.caller, write.body, &answer))
	require.True(b, bytes.HasPrefix(answer.Bytes(), []byte(`{"data":`)), answer.String())
	f.expect(b, n.hearers, n.path, text)
	return time.Since(began)
}
