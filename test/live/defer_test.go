package live_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestDeferredFieldsArriveWithTheRest(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		const (
			fields   = `{ content ... @defer { author { userName } } ...counts @defer }`
			fragment = ` fragment counts on Tweet { ... @defer { replyCount } }`
		)
		whole := func(content string) string {
			return `{"content":"` + content + `","author":{"userName":"user1"},"replyCount":0}`
		}
		ada := apptest.Start(t).Users(1)[1]
		events := ada.Subscribe(transport, `subscription { tweetAdded `+fields+` }`+fragment, nil)
		id := post(ada, "first")
		post(ada, "second")
		assert.JSONEq(t, whole("first"), events.Next().Get("tweetAdded").Raw)
		assert.JSONEq(t, whole("second"), events.Next().Get("tweetAdded").Raw)

		answer := ada.Subscribe(transport, `query($id: ID!) { tweet(id: $id) `+fields+` }`+fragment, vars{"id": id})
		assert.JSONEq(t, whole("first"), answer.Next().Get("tweet").Raw)
		answer.Ends()
	})
}
