package bench

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	listCount, manyGroups = 10_000, 1_000
	chainLength           = 10_000
	// crowd is the size of the big thread and of the big group.
	crowd = 100_000

	outsider              = userCount + 1
	firstFan              = userCount + quietCount + 1
	bigGroup              = groupCount + manyGroups + 1
	listedKind, groupKind = 1, 2
	chainKind, threadKind = 3, 4
)

var muchListed, joiners = users{601, 20}, users{701, 20}

func extremeID(kind, n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%02d%010d", kind, n) }

func (u users) ids() (ids []int) {
	for id := u.first; u.has(id); id++ {
		ids = append(ids, id)
	}
	return ids
}

// writeExtremes adds to the standard community what is odd in shape. Only the viewers concerned find it on their first page.
func writeExtremes(write func(object)) {
	random, now := rand.New(rand.NewPCG(3, 4)), time.Now().Unix()
	add := func(kind, n int, line object) {
		line["type"], line["id"], line["content"] = "tweet", extremeID(kind, n), sentence(random)
		line["hashtags"], line["category"], line["location"] = []string{"#odd"}, "News", "Elsewhere"
		write(line)
	}
	onlyFor := func(field string, ids ...int) object {
		return object{"inheritViewPermissions": false, "inheritEditPermissions": true, field: ids}
	}
	for n := range listCount {
		list := onlyFor("viewPermissionsUserIds", append(muchListed.ids(), firstFan+n)...)
		add(listedKind, n, object{"authorId": outsider, "createTime": now, "permissions": list})
	}
	for n := range manyGroups {
		write(object{"type": "group", "id": groupCount + 1 + n, "name": "One of many", "creatorId": outsider, "userIds": joiners.ids()})
	}
	for n := range 5 * manyGroups {
		list := onlyFor("viewPermissionsGroupIds", groupCount+1+random.IntN(manyGroups))
		add(groupKind, n, object{"authorId": outsider, "createTime": now, "permissions": list})
	}
	longAgo := now - 365*24*3600
	for kind, length := range map[int]int{chainKind: chainLength, threadKind: crowd} {
		add(kind, 0, object{"authorId": 1, "createTime": longAgo})
		for n := 1; n <= length; n++ {
			parent := extremeID(kind, n-1)
			if kind == threadKind {
				parent = extremeID(kind, random.IntN(n))
			}
			add(kind, n, object{"authorId": outsider, "createTime": longAgo, "parentTweetId": parent})
		}
	}
	write(object{"type": "group", "id": bigGroup, "name": "Everyone else", "creatorId": 1, "userIds": users{firstFan, crowd}.ids()})
}

// newestOf expects the last tweets of a kind on the first page.
func newestOf(kind, count int) func(*community) work {
	var ids []string
	for n := count - 1; len(ids) < pageSize; n-- {
		ids = append(ids, `"`+extremeID(kind, n)+`"`)
	}
	page := checked(operation(standardPage, nil), answers("data.paginateTweets.nodes.#.id", "["+strings.Join(ids, ",")+"]"))
	return func(*community) work { return func(int) call { return page } }
}

func checkAtDepth(depth int) func(*community) work {
	body := operation("query($id: ID!) { canViewTweet(tweetId: $id) }", object{"id": extremeID(chainKind, depth)})
	return func(*community) work {
		return func(int) call { return checked(body, answers("data.canViewTweet", "true")) }
	}
}

// timeRevocations reports the slowest of a few big changes of access, each undone in turn.
func (d driver) timeRevocations(b *testing.B, s server) {
	const members = `mutation($id: ID!, $user: ID!) { %sGroupMembers(id: $id, userIds: [$user]) { id } }`
	root, member := object{"id": extremeID(threadKind, 0)}, object{"id": bigGroup, "user": firstFan}
	for name, calls := range map[string][][]byte{
		"restrict-100000-replies": {operation(restrict, root), operation(publish, root)},
		"leave-100000-members":    {operation(fmt.Sprintf(members, "remove"), member), operation(fmt.Sprintf(members, "add"), member)},
	} {
		var slowest time.Duration
		b.Run(name, func(b *testing.B) {
			for _, body := range slices.Repeat(calls, 2) {
				var answer bytes.Buffer
				began := time.Now()
				require.NoError(b, d.send(s.url, 1, body, &answer))
				slowest = max(slowest, time.Since(began))
				require.True(b, bytes.HasPrefix(answer.Bytes(), []byte(`{"data":`)), answer.String())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(slowest.Microseconds())/1e3, "slowest-ms")
		})
	}
}
