package wide

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/apptest"
)

type vars = apptest.Vars

// The cast. Everyone from firstOfCrowd on is the crowd.
const (
	// star has very much of everything.
	star = 1 + iota
	// adviser has given all the bowls that star has got.
	adviser
	// reader is ordinary, and may see few of the crowd's tweets.
	reader
	admin
	// hermit is the only other who may see the rest.
	hermit
	firstOfCrowd
)

// The huge group lists the reader and all the crowd, and holds star's many small groups.
const hugeGroup, firstSmallGroup = 1, 2

// The kinds of tweet, which are numbered apart.
const (
	byStar = iota
	byCrowd
	footprint
	draft
	bowl
	inHugeThread
	inDeepThread
	revised
	inLifeOfCrowd
)

func tweetID(kind, n int) string {
	return uuid.NewSHA1(uuid.Nil, fmt.Append(nil, kind, " ", n)).String()
}

// community has a size in tweets. Every heavy case is a share of that, up to the limit that the API sets.
type community struct {
	size   int
	random *rand.Rand
	words  *rand.Zipf
	write  func(vars)
}

func (c *community) crowd() int        { return c.size / 5 }
func (c *community) many() int         { return c.size / 40 }
func (c *community) member(n int) int  { return firstOfCrowd + n%c.crowd() }
func (c *community) depth() int        { return c.size / 100 }
func (c *community) shunned() int      { return min(c.many(), 9000) }
func (c *community) friend(n int) int  { return c.member(n % (c.crowd() - c.shunned())) }
func (c *community) enemy(n int) int   { return c.member(c.crowd() - 1 - n) }
func (c *community) smallGroups() int  { return min(c.many(), 9000) }
func (c *community) tweetsOfStar() int { return c.size / 10 }

func (c *community) generate(write func(vars)) {
	c.random, c.write = rand.New(rand.NewPCG(77, uint64(c.size))), write
	c.words = rand.NewZipf(c.random, 1.3, 2, 5000)
	c.people()
	c.groups()
	c.tweets()
	c.storybooks()
	c.relations()
	c.records()
}

func (c *community) people() {
	for id := 1; id < firstOfCrowd+c.crowd(); id++ {
		c.write(vars{
			"type": "user", "id": id, "userName": fmt.Sprint("person", id), "firstName": "Robin",
			"lastName": fmt.Sprint("Surname", id, "x"), "isAdmin": id == admin,
		})
	}
}

func (c *community) groups() {
	members := []int{reader}
	for n := range c.crowd() {
		members = append(members, c.member(n))
	}
	c.write(vars{"type": "group", "id": hugeGroup, "name": "Everyone", "creatorId": star, "userIds": members})
	for n := range c.smallGroups() {
		c.write(vars{
			"type": "group", "id": firstSmallGroup + n, "name": fmt.Sprint("Circle ", n), "creatorId": star,
			"parentGroupId": hugeGroup, "userIds": []int{star, c.member(n), c.member(n + 7)},
		})
	}
	c.write(vars{
		"type": "group", "id": firstSmallGroup + c.smallGroups(), "name": "Readers", "creatorId": hermit, "userIds": []int{star},
	})
}

func viewList(userIDs, groupIDs []int) vars {
	return vars{
		"inheritViewPermissions": false, "inheritEditPermissions": true,
		"viewPermissionsUserIds": userIDs, "viewPermissionsGroupIds": groupIDs,
	}
}

// series writes count tweets of a kind, spread over the last sixty days. The shape of each may change its line.
func (c *community) series(kind, count int, shape func(n int, line vars)) {
	const span = 60 * 24 * 3600
	now := int(time.Now().Unix())
	for n := range count {
		var content strings.Builder
		for range 4 {
			fmt.Fprint(&content, "word", c.words.Uint64(), " ")
		}
		line := vars{
			"type": "tweet", "id": tweetID(kind, n), "authorId": star, "content": content.String(),
			"createTime": now - span + n*span/count,
		}
		shape(n, line)
		c.write(line)
	}
}

func (c *community) tweets() {
	c.series(byStar, c.tweetsOfStar(), func(int, vars) {})
	c.series(byCrowd, c.size*7/10, func(n int, line vars) {
		line["authorId"], line["hashtags"] = c.friend(c.random.IntN(c.size)), []string{fmt.Sprint("#tag", c.words.Uint64())}
		if n%10 != 0 {
			line["permissions"] = viewList([]int{hermit}, []int{firstSmallGroup + c.random.IntN(c.smallGroups())})
		}
	})
	c.series(inHugeThread, c.size/10, func(n int, line vars) {
		if n == 0 {
			line["permissions"] = viewList(nil, []int{hugeGroup})
		} else {
			line["authorId"], line["parentTweetId"] = c.friend(n), tweetID(inHugeThread, 0)
		}
	})
	c.series(inDeepThread, c.depth(), func(n int, line vars) {
		if line["authorId"] = c.friend(n); n > 0 {
			line["parentTweetId"] = tweetID(inDeepThread, n-1)
		}
	})
	c.series(revised, 1, func(_ int, line vars) { line["version"] = c.many() + 1 })
	for n := range c.many() {
		c.write(vars{
			"type": "revision", "tweetId": tweetID(revised, 0), "version": n + 1, "editorId": star,
			"content": fmt.Sprint("Version ", n), "createTime": time.Now().Unix(),
		})
	}
}

func (c *community) storybooks() {
	moment := func(n int, line vars) { line["type"], line["occurAt"] = "footprint", 1_000_000_000+n*3600 }
	c.series(footprint, min(c.many(), 4500), moment)
	c.series(draft, 25, func(n int, line vars) { moment(n, line); line["isDraft"] = true })
	// Embedding is slow, and test/eval times matching at size, so these do not grow.
	c.series(inLifeOfCrowd, 30, func(n int, line vars) { moment(n, line); line["authorId"] = c.friend(n / 3) })
	c.series(bowl, c.many(), func(_ int, line vars) {
		line["type"], line["authorId"], line["parentTweetId"] = "bowl", adviser, tweetID(footprint, 0)
	})
	for n := range c.many() {
		c.write(vars{"type": "push", "userId": c.friend(n), "tweetId": tweetID(bowl, n%2*c.random.IntN(c.many()))})
	}
	c.write(vars{"type": "card", "userId": star, "slug": "star", "pinnedFootprintId": tweetID(footprint, 0)})
}

func (c *community) relations() {
	follow := func(follower, followee int) {
		c.write(vars{"type": "follow", "followerId": follower, "followeeId": followee})
	}
	for n := range c.crowd() - c.shunned() {
		follow(c.friend(n), star)
	}
	for n := range min(c.crowd()/4, 45_000) {
		follow(star, c.friend(n))
	}
	for n := range 50 {
		follow(reader, c.friend(n))
	}
	for _, way := range []string{"block", "mute"} {
		for n := range c.shunned() {
			c.write(vars{"type": way, "userId": star, "otherId": c.enemy(n)})
		}
	}
	for n := range c.size / 20 {
		public := tweetID(byCrowd, 10*n)
		c.write(vars{"type": "like", "userId": star, "tweetId": public})
		c.write(vars{"type": "favorite", "userId": star, "tweetId": public})
		c.write(vars{"type": "track", "userId": star, "tweetId": public, "state": "CLICKED"})
		c.write(vars{"type": "like", "userId": c.friend(n), "tweetId": tweetID(byStar, 0)})
	}
}

// records are notifications, reports and the audit log.
func (c *community) records() {
	now := time.Now().Unix()
	for n := range c.many() {
		c.write(vars{
			"type": "notification", "id": n + 1, "userId": star, "tweetId": tweetID(byStar, n), "kind": "LIKE", "subject": 0,
			"actorId": 0, "latestActorIds": []int{c.friend(n)}, "actorCount": 1, "createTime": now,
		})
		c.write(vars{
			"type": "report", "id": n + 1, "reporterId": c.friend(n), "subjectId": hermit, "tweetId": uuid.Nil, "snapshot": "",
			"category": "SPAM", "createTime": now, "status": "OPEN",
		})
		c.write(vars{
			"type": "auditEntry", "id": n + 1, "action": "USER_CREATED", "actorId": admin, "subjectId": c.friend(n), "createTime": now,
		})
	}
}
