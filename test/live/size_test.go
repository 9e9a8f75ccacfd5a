package live_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestACallersOpenSubscriptionsShareAMegabyte(t *testing.T) {
	onEachTransport(t, func(t *testing.T, transport apptest.Transport) {
		users := apptest.Start(t).Users(2)
		subscribe := func(user int) *apptest.Stream {
			// A missing tweet is reported at once, which shows that the subscription has begun.
			return users[user].Subscribe(transport, `subscription { tweetChanged(ids: 1) { id } }`+strings.Repeat(" ", 400<<10), nil)
		}
		first := subscribe(1)
		first.Next()
		subscribe(1).Next()
		subscribe(1).Fails("RATE_LIMITED")
		subscribe(2).Next()

		first.Close()
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			stream := subscribe(1)
			if answer, _ := stream.Receive(); answer.Code() == "" {
				return
			}
			stream.Close()
			require.True(t, time.Now().Before(deadline), "the room was not given back")
		}
	})
}
