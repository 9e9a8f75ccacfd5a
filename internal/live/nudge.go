package live

import (
	"context"
	"crypto/rand"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	nudgeChannel = "pharos:commits"
	// nudgeSpacing lets the commits of a busy node share a nudge.
	nudgeSpacing = 10 * time.Millisecond
)

// nudges tell other nodes to read the log now. They carry no data, so one that is lost costs only a short delay.
type nudges struct {
	// redis is nil when there is none.
	redis redis.UniversalClient
	node  string
}

func newNudges(client redis.UniversalClient) nudges { return nudges{redis: client, node: rand.Text()} }

// send follows each commit with a nudge, until ctx ends.
func (n nudges) send(ctx context.Context, commits <-chan struct{}) {
	for n.redis != nil && await(ctx, commits) == nil {
		n.redis.Publish(ctx, nudgeChannel, n.node)
		time.Sleep(nudgeSpacing)
	}
}

// receive listens until stop is called, through any outage of Redis.
func (n nudges) receive(ctx context.Context) (nudged <-chan *redis.Message, stop func()) {
	if n.redis == nil {
		return nil, func() {}
	}
	subscription := n.redis.Subscribe(ctx, nudgeChannel)
	return subscription.Channel(), func() { _ = subscription.Close() }
}

// isNews is false for this node's own nudges.
func (n nudges) isNews(nudge *redis.Message) bool { return nudge.Payload != n.node }
