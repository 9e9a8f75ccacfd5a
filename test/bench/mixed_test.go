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
	// public are those that are still open, oldest first.
	public  []string
	revoked map[string]time.Time
}

// mixedWork asks for the standard page, but one call in twenty is a write: a new tweet, a like or a revocation, in
// equal shares. No page may show a tweet whose revocation had returned before it was asked for.
func mixedWork(c *community) work {
	made := &churn{authors: map[string]int{}, revoked: map[string]time.Time{}}
	page, like, byID := operation(standardPage, nil), likeWork(c), c.byID()
	return func(viewer int) call {
		if rand.IntN(20) == 0 {
			return made.write(viewer, like)
		}
		asked := time.Now()
		return checked(page, func(answer []byte) bool {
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
		})
	}
}

func (m *churn) write(viewer int, like work) call {
	m.Lock()
	defer m.Unlock()
	kind := rand.IntN(3)
	if kind == 0 && len(m.public) > 0 {
		id := m.public[0]
		m.public = m.public[1:]
		return call{caller: m.authors[id], body: operation(restrict, object{"id": id}), isRight: func(answer []byte) bool {
			m.Lock()
			defer m.Unlock()
			m.revoked[id] = time.Now()
			return gjson.GetBytes(answer, "data.setTweetPermissions.id").Str == id
		}}
	}
	if kind == 1 {
		return like(viewer)
	}
	posting := createWork(nil)(viewer)
	return checked(posting.body, func(answer []byte) bool {
		m.Lock()
		defer m.Unlock()
		id := gjson.GetBytes(answer, "data.createTweet.id").Str
		m.authors[id], m.public = viewer, append(m.public, id)
		return posting.isRight(answer)
	})
}

const restrict = `mutation($id: ID!) {
	setTweetPermissions(id: $id, input: { inheritViewPermissions: false, inheritEditPermissions: true }) { id } }`
