package bench

import (
	"math/rand/v2"

	"github.com/tidwall/gjson"
)

func feedPage(kind string) []byte {
	return operation("{ feed(kind: "+kind+", limit: 20) { nodes { id title content createTime author { id userName } "+
		"likeCount viewCount replyCount } hasNextPage endCursor } }", nil)
}

// recommendedWork checks for a full page of different top-level tweets that the viewer may see.
func recommendedWork(c *community) work {
	body, byID := feedPage("RECOMMENDED"), c.byID()
	return func(viewer int) call {
		return checked(body, func(answer []byte) bool {
			ids := gjson.GetBytes(answer, "data.feed.nodes.#.id").Array()
			allowed := make(map[*post]bool, pageSize)
			for _, id := range ids {
				if p := byID[id.Str]; p != nil && p.parent == nil && c.canView(viewer, p) {
					allowed[p] = true
				}
			}
			return len(ids) == pageSize && len(allowed) == pageSize
		})
	}
}

func (c *community) followingPage(viewer int) string {
	return c.firstPage(viewer, c.posts, func(p *post) bool { return p.parent == nil && c.followeesOf[viewer][p.author] })
}

func followingWork(c *community) work {
	return exactPages(feedPage("FOLLOWING"), "data.feed", c.followingPage)
}

func likeWork(c *community) work {
	public := c.where(func(p *post) bool { return p.root.groups == nil })[:2_000]
	return func(int) call {
		body := operation("mutation($id: ID!) { likeTweet(id: $id) { id likeCount } }", object{"id": public[rand.IntN(len(public))].id})
		return checked(body, func(answer []byte) bool { return gjson.GetBytes(answer, "data.likeTweet.likeCount").Int() > 0 })
	}
}
