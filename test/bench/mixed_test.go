package bench

import (
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// churn is the tweets that a mixed workload has made.
type churn struct {
	sync.Mutex
	authors map[string]int
	// public holds each author's tweets that are still open.
	public  map[int][]string
	revoked map[string]time.Time
}

// mixedWork asks for the standard page, but one call in twenty is a write: a new tweet, a like or a revocation. No page
// may show a tweet whose revocation had returned before the page was asked for.
func mixedWork(c *community) work {
	made := &churn{authors: map[string]int{}, public: map[int][]string{}, revoked: map[string]time.Time{}}
	page, like, byID := operation(standardPage, nil), likeWork(c), c.byID()
	return func(viewer int) call {
		if rand.IntN(20) == 0 {
			return made.write(viewer, like)
		}
		asked := time.Now()
		return call{page, func(answer []byte) bool {
			ids := gjson.GetBytes(answer, "data.paginateTweets.nodes.#.id").Array()
			made.Lock()
			defer made.Unlock()
			return len(ids) == pageSize && !slices.ContainsFunc(ids, func(id gjson.Result) bool {
				if p := byID[id.Str]; p != nil {
					return !c.canView(viewer, p)
				}
				at, isRevoked := made.revoked[id.Str]
				return isRevoked && at.Before(asked) && made.authors[id.Str] != viewer
			})
		}}
	}
}

func (m *churn) write(viewer int, like work) call {
	m.Lock()
	defer m.Unlock()
	if open := m.public[viewer]; len(open) > 0 {
		id := open[0]
		m.public[viewer] = open[1:]
		return call{operation(restrict, object{"id": id}), func(answer []byte) bool {
			m.Lock()
			defer m.Unlock()
			m.revoked[id] = time.Now()
			return gjson.GetBytes(answer, "data.setTweetPermissions.id").Str == id
		}}
	}
	if rand.IntN(2) == 0 {
		return like(viewer)
	}
	posting := createWork(nil)(viewer)
	return call{posting.body, func(answer []byte) bool {
		m.Lock()
		defer m.Unlock()
		id := gjson.GetBytes(answer, "data.createTweet.id").Str
		m.authors[id], m.public[viewer] = viewer, append(m.public[viewer], id)
		return posting.isRight(answer)
	}}
}

const restrict = `mutation($id: ID!) {
	setTweetPermissions(id: $id, input: { inheritViewPermissions: false, inheritEditPermissions: true }) { id } }`
