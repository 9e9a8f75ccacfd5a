package bench

import (
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/tidwall/gjson"
)

// mentionsEach is a page of notifications and some more.
const mentionsEach = 25

// mentioned are the viewers of notificationsWork.
var mentioned = users{101, 500}

// notificationsWork fills inboxes while it warms up, since an import notifies nobody: with their first call, each
// viewer mentions the next few. Then it checks for a full page of those mentions.
func notificationsWork(*community) work {
	page := operation("{ notifications(limit: 20) { nodes { id kind read createTime actor { id userName } "+
		"tweet { id content } } hasNextPage endCursor } }", nil)
	var calls atomic.Int64
	return func(viewer int) call {
		switch n := calls.Add(1); {
		case n <= int64(mentioned.count):
			return mentionNext(viewer)
		case n <= userCount:
			return checked(page, func([]byte) bool { return true }) // the mentions may still be on their way
		}
		return checked(page, func(answer []byte) bool {
			actors := map[int64]bool{}
			for _, id := range gjson.GetBytes(answer, "data.notifications.nodes.#.actor.id").Array() {
				if behind := (viewer - int(id.Int()) + mentioned.count) % mentioned.count; 0 < behind && behind <= mentionsEach {
					actors[id.Int()] = true
				}
			}
			return len(actors) == pageSize
		})
	}
}

func mentionNext(viewer int) call {
	var content strings.Builder
	for ahead := 1; ahead <= mentionsEach; ahead++ {
		fmt.Fprintf(&content, "@user%d ", mentioned.first+(viewer-mentioned.first+ahead)%mentioned.count)
	}
	body := operation("mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id } }",
		object{"input": object{"content": content.String()}})
	return checked(body, func(answer []byte) bool { return gjson.GetBytes(answer, "data.createTweet.id").Exists() })
}
