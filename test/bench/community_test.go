package bench

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

const (
	userCount    = 10_000
	groupCount   = 500
	hashtagCount = 2_000
	cityCount    = 50
	followsEach  = 50
	likeCount    = 100_000
	// A third of so many of the newest tweets have images.
	picturedSpan = 600
	// Beyond the users who call, there are those who wrote once, long ago, and those who only follow.
	quietCount, fanCount = 5_000, 100_000
)

// users is a range of ids.
type users struct{ first, count int }

func (u users) has(id int) bool { return id >= u.first && id < u.first+u.count }
func (u users) any(int) int     { return u.first + rand.IntN(u.count) }

var (
	everyone = users{1, userCount}
	// collectors follow half of everyone, archivists all the quiet users, and every fan follows the celebrity.
	collectors, archivists, celebrity = users{1, 20}, users{21, 20}, users{41, 1}
)

var categories = []string{"Sport", "Finance", "Tech", "News"}

// shape is what varies between communities.
type shape struct {
	name   string
	tweets int
	// restricted is the share of threads that only one to three groups may see.
	restricted float64
	// closed makes the authors and the audience of those threads people who never call.
	closed bool
	// extreme adds the odd shapes of writeExtremes.
	extreme bool
	// days is how far back the tweets go. Zero means 60.
	days int64
}

type post struct {
	id       string
	author   int
	parent   *post
	hashtag  string
	category string
	location string
	// root is the top of the thread, whose groups are its audience. With none it is public.
	root   *post
	groups []int
}

// community is made from a fixed seed, and knows the right answers.
type community struct {
	// posts are newest first.
	posts       []*post
	groupsOf    [userCount + 1][]int
	followeesOf [userCount + 1]map[int]bool
	// The tweets are in a file of their own, with their users and groups, so that their import can be timed.
	tweetFile, socialFile string
}

func generate(b *testing.B, s shape) *community {
	random := rand.New(rand.NewPCG(1, uint64(s.tweets)))
	c := &community{}
	c.tweetFile = writeLines(b, func(write func(object)) { c.writeTweets(random, s, write) })
	c.socialFile = writeLines(b, func(write func(object)) { c.writeSocial(random, write) })
	return c
}

func writeLines(b *testing.B, fill func(write func(object))) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "community.jsonl"))
	require.NoError(b, err)
	buffered := bufio.NewWriter(file)
	lines := json.NewEncoder(buffered)
	fill(func(line object) { require.NoError(b, lines.Encode(line)) })
	require.NoError(b, buffered.Flush())
	require.NoError(b, file.Close())
	return file.Name()
}

func (c *community) writeSocial(random *rand.Rand, write func(object)) {
	for id := userCount + quietCount + 1; id <= userCount+quietCount+fanCount; id++ {
		write(object{"type": "user", "id": id, "userName": fmt.Sprint("fan", id)})
	}
	for fan := range fanCount {
		write(object{"type": "follow", "followerId": userCount + quietCount + 1 + fan, "followeeId": celebrity.first})
	}
	for id := 1; id <= userCount; id++ {
		count, among, after := followsEach, userCount, 0
		if collectors.has(id) {
			count = userCount / 2
		} else if archivists.has(id) {
			count, among, after = quietCount, quietCount, userCount
		}
		c.followeesOf[id] = map[int]bool{}
		for _, followee := range distinct(random, count, among) {
			if followee += after; followee != id {
				c.followeesOf[id][followee] = true
				write(object{"type": "follow", "followerId": id, "followeeId": followee})
			}
		}
	}
	popularity := rand.NewZipf(random, 1.1, 50, 20_000)
	for range likeCount {
		write(object{"type": "like", "userId": 1 + random.IntN(userCount), "tweetId": c.posts[popularity.Uint64()].id})
	}
}

func (c *community) writeTweets(random *rand.Rand, s shape, write func(object)) {
	for id := 1; id <= userCount+quietCount; id++ {
		write(object{"type": "user", "id": id, "userName": fmt.Sprint("user", id), "firstName": "Sample"})
	}
	for id := 1; id <= groupCount; id++ {
		members := distinct(random, 5+random.IntN(46), userCount)
		if s.closed {
			members = []int{outsider}
		}
		for _, member := range members {
			if everyone.has(member) {
				c.groupsOf[member] = append(c.groupsOf[member], id)
			}
		}
		write(object{"type": "group", "id": id, "name": fmt.Sprint("Group ", id), "creatorId": members[0], "userIds": members})
	}
	hashtags := rand.NewZipf(random, 1.2, 2, hashtagCount)
	span := cmp.Or(s.days, 60) * 24 * 3600
	start := time.Now().Unix() - span
	for i := range s.tweets {
		p := c.newPost(random, s, hashtags)
		if i < quietCount || s.closed {
			p.author = userCount + 1 + i%quietCount
		}
		line := p.line(random)
		if s.tweets-i <= picturedSpan && i%3 == 0 {
			line["imageIds"] = writeImages(p, 1+i%2, write)
		}
		line["createTime"] = start + int64(i)*span/int64(s.tweets)
		write(line)
		c.posts = append(c.posts, p)
	}
	slices.Reverse(c.posts)
}

func (c *community) newPost(random *rand.Rand, s shape, hashtags *rand.Zipf) *post {
	var id uuid.UUID
	for i := range id {
		id[i] = byte(random.Uint32())
	}
	p := &post{
		id: id.String(), author: 1 + random.IntN(userCount), hashtag: fmt.Sprint("#topic", hashtags.Uint64()),
		category: categories[random.IntN(len(categories))], location: fmt.Sprint("City ", random.IntN(cityCount)),
	}
	switch p.root = p; {
	case len(c.posts) > 0 && random.IntN(5) == 0:
		p.parent = c.posts[len(c.posts)-1-random.IntN(min(len(c.posts), 200))]
		p.root = p.parent.root
	case random.Float64() < s.restricted:
		p.groups = distinct(random, 1+random.IntN(3), groupCount)
	}
	return p
}

func (p *post) line(random *rand.Rand) object {
	line := object{
		"type": "tweet", "id": p.id, "authorId": p.author, "content": sentence(random),
		"hashtags": []string{p.hashtag}, "category": p.category, "location": p.location,
	}
	if p.parent != nil {
		line["parentTweetId"] = p.parent.id
	}
	if p.groups != nil {
		line["permissions"] = object{
			"inheritViewPermissions": false, "viewPermissionsGroupIds": p.groups,
			"inheritEditPermissions": false, "editPermissionsGroupIds": p.groups[:1],
		}
	}
	return line
}

func writeImages(p *post, count int, write func(object)) (ids []uuid.UUID) {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 8, 8))) // it is in memory
	for n := range count {
		ids = append(ids, uuid.NewSHA1(uuid.MustParse(p.id), []byte{byte(n)}))
		write(object{
			"type": "image", "id": ids[n], "uploaderId": p.author, "alt": "The north quay at low tide",
			"data": file.Bytes(), "thumbnail": file.Bytes(),
		})
	}
	return ids
}

var words = strings.Fields("the harbour tide rope a boat morning of light wind and sail we mended our north quay")

func sentence(random *rand.Rand) string {
	chosen := make([]string, 10+random.IntN(25))
	for i := range chosen {
		chosen[i] = words[random.IntN(len(words))]
	}
	return strings.Join(chosen, " ")
}

// distinct picks count numbers from 1 to most.
func distinct(random *rand.Rand, count, most int) []int {
	var picked []int
	for seen := map[int]bool{}; len(picked) < count; {
		if next := 1 + random.IntN(most); !seen[next] {
			picked, seen[next] = append(picked, next), true
		}
	}
	return picked
}

func (c *community) inAny(viewer int, groups []int) bool {
	return slices.ContainsFunc(groups, func(group int) bool { return slices.Contains(c.groupsOf[viewer], group) })
}

func (c *community) canView(viewer int, p *post) bool {
	return p.root.groups == nil || viewer == p.author || viewer == p.root.author || c.inAny(viewer, p.root.groups)
}

func (c *community) canEdit(viewer int, p *post) bool {
	return viewer == p.author || p.root.groups != nil && c.inAny(viewer, p.root.groups[:1])
}

// firstPage is the JSON array of the ids of the first posts that a viewer may see.
func (c *community) firstPage(viewer int, posts []*post, wanted func(*post) bool) string {
	var ids []string
	for _, p := range posts {
		if wanted(p) && c.canView(viewer, p) {
			if ids = append(ids, `"`+p.id+`"`); len(ids) == pageSize {
				break
			}
		}
	}
	return "[" + strings.Join(ids, ",") + "]"
}

func (c *community) byID() map[string]*post {
	byID := make(map[string]*post, len(c.posts))
	for _, p := range c.posts {
		byID[p.id] = p
	}
	return byID
}

func (c *community) where(matches func(*post) bool) []*post {
	return slices.DeleteFunc(slices.Clone(c.posts), func(p *post) bool { return !matches(p) })
}
