package bench

import (
	"math/rand/v2"

	"github.com/tidwall/gjson"
)

const (
	pageSize       = 20
	standardFields = "id createTime updateTime authorId content hashtags parentTweetId category location"
	standardPage   = "{ paginateTweets(limit: 20, page: 0) { nodes { " + standardFields + " } hasNextPage } }"
	filteredPage   = "query($filter: FilterTweet) { paginateTweets(limit: 20, filter: $filter) { nodes { " +
		standardFields + " } hasNextPage } }"
	richPage = "{ paginateTweets(limit: 20) { nodes { " + standardFields + " author { id userName } " +
		"images { id thumbnailUrl width height alt } likeCount replyCount viewerLiked } hasNextPage endCursor } }"
)

// workloads run in this order, so that the writes come after all whose answers they would change.
var workloads = []workload{
	{name: "page", everywhere: true, prepare: func(c *community) work { return pageWork(c, standardPage, nil, c.posts) }},
	{name: "page-with-author-images-counts", prepare: func(c *community) work { return pageWork(c, richPage, nil, c.posts) }},
	{name: "rare-hashtag", everywhere: true, prepare: func(c *community) work {
		const rare = "#topic1500"
		return pageWork(c, filteredPage, object{"hashtag": rare}, c.where(func(p *post) bool { return p.hashtag == rare }))
	}},
	{name: "two-filters", everywhere: true, prepare: func(c *community) work {
		return pageWork(c, filteredPage, object{"category": "Tech", "location": "city 7"},
			c.where(func(p *post) bool { return p.category == "Tech" && p.location == "City 7" }))
	}},
	{name: "one-tweet", prepare: oneTweetWork},
	{name: "can-edit", prepare: canEditWork},
	{name: "recommended", prepare: recommendedWork},
	{name: "following", prepare: followingWork},
	{name: "following-5000", prepare: followingWork, viewers: collectors},
	{name: "following-5000-quiet", prepare: followingWork, viewers: archivists},
	{name: "following-of-celebrity", prepare: followingWork, viewers: celebrity},
	{name: "page-in-10000-lists", extreme: true, prepare: newestOf(listedKind, listCount), viewers: muchListed},
	{name: "page-in-1000-groups", extreme: true, prepare: newestOf(groupKind, 5*manyGroups), viewers: joiners},
	{name: "check-at-depth-1", extreme: true, prepare: checkAtDepth(1)},
	{name: "check-at-depth-10000", extreme: true, prepare: checkAtDepth(chainLength)},
	{name: "page-with-writes", prepare: mixedWork, writes: true},
	{name: "like", prepare: likeWork, writes: true},
	{name: "create-tweet", prepare: createWork, writes: true},
	{name: "create-tweet-of-celebrity", prepare: createWork, viewers: celebrity, writes: true},
	{name: "notifications", prepare: notificationsWork, viewers: mentioned},
}

type workload struct {
	name string
	// everywhere says to run it on every community, and not just the standard one.
	everywhere bool
	// extreme says to run it only on the community that has the odd shapes too.
	extreme bool
	// writes says to count the background work that the calls leave behind as well.
	writes bool
	// viewers, if set, are those who make the calls. So few need a server with a higher rate limit.
	viewers users
	prepare func(*community) work
}

func answers(path, expected string) func([]byte) bool {
	return func(answer []byte) bool { return gjson.GetBytes(answer, path).Raw == expected }
}

func pageWork(c *community, query string, filter object, matching []*post) work {
	var variables object
	if filter != nil {
		variables = object{"filter": filter}
	}
	return exactPages(operation(query, variables), "data.paginateTweets", func(viewer int) string {
		return c.firstPage(viewer, matching, func(*post) bool { return true })
	})
}

// exactPages works out every viewer's answer before anything is timed.
func exactPages(body []byte, path string, page func(viewer int) string) work {
	expected := make([]string, userCount+1)
	for viewer := 1; viewer <= userCount; viewer++ {
		expected[viewer] = page(viewer)
	}
	return func(viewer int) call { return checked(body, answers(path+".nodes.#.id", expected[viewer])) }
}

// recentPost is one of those that people are still reading.
func (c *community) recentPost() *post { return c.posts[rand.IntN(2_000)] }

func oneTweetWork(c *community) work {
	return func(viewer int) call {
		p, expected := c.recentPost(), ""
		if c.canView(viewer, p) {
			expected = `"` + p.id + `"`
		}
		body := operation("query($id: ID!) { tweet(id: $id) { "+standardFields+" } }", object{"id": p.id})
		return checked(body, answers("data.tweet.id", expected))
	}
}

func canEditWork(c *community) work {
	return func(viewer int) call {
		p, expected := c.recentPost(), "false"
		if c.canEdit(viewer, p) {
			expected = "true"
		}
		body := operation("query($id: ID!) { canEditTweet(tweetId: $id) }", object{"id": p.id})
		return checked(body, answers("data.canEditTweet", expected))
	}
}

func createWork(*community) work {
	const content = "We mended the north quay this morning #harbour"
	body := operation("mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id content } }",
		object{"input": object{"content": content, "category": "News", "location": "City 1"}})
	return func(int) call { return checked(body, answers("data.createTweet.content", `"`+content+`"`)) }
}
