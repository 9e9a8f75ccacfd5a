package direct_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/graph/generated"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/live"
	"github.com/pharos-server/pharos/internal/notify"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// sending makes a subscription's channel with one event in it.
func sending[V any](event V) func() any {
	return func() any {
		events := make(chan V, 1)
		events <- event
		return (<-chan V)(events)
	}
}

// firstPage gives the items of a query's root field.
func firstPage[V any](t *testing.T, p *pair, viewerID int64, call string) []V {
	require.True(t, p.compare(t, viewerID, "{ page: "+call+" { hasNextPage } }"))
	resolve, _ := p.roots.Load("page")
	page, _ := resolve.(func() (any, error))()
	return page.(*paging.Page[V]).Nodes
}

func TestRandomEventsAreWrittenByteForByteAsGqlgenWritesThem(t *testing.T) {
	t.Parallel()
	p := newPair(startCommunity(t))
	const viewerID = 1
	tweets := firstPage[*access.Tweet](t, p, viewerID, "paginateTweets(limit: 30)")
	notifications := firstPage[*notify.Notification](t, p, viewerID, "notifications")
	var gaveUp int
	for _, field := range p.fields["Subscription"] {
		stock := field.Stream.Stock
		field.Stream.Stock = func(ctx context.Context, below ast.SelectionSet, event any) graphql.Marshaler {
			gaveUp++
			return stock(ctx, below, event)
		}
	}

	schema := generated.NewExecutableSchema(generated.Config{}).Schema()
	c := &composer{Rand: rand.New(rand.NewPCG(8, 2)), schema: schema, met: map[string]bool{}}
	const runs = 600
	var failed int
	for range runs {
		tweet := tweets[c.IntN(len(tweets))]
		call := c.oneOf("tweetAdded", "tweetChanged(ids: [])", "notificationAdded")
		name, _, _ := strings.Cut(call, "(")
		p.subscribe = map[string]func() any{
			"tweetAdded":        sending(tweet),
			"tweetChanged":      sending(&live.Change{ID: oddText, Tweet: []*access.Tweet{tweet, tweet, nil}[c.IntN(3)]}),
			"notificationAdded": sending(notifications[c.IntN(len(notifications))]),
		}[name]
		c.fragments = nil
		below := c.selection(schema.Subscription.Fields.ForName(name).Type.Name(), 4)
		operation := fmt.Sprintf(
			"subscription($yes: Boolean!, $no: Boolean!) { %s: %s { ... @skip(if: $no) @include(if: $yes) %s } } %s",
			eventAlias, call, below, strings.Join(c.fragments, " "))
		if !p.compare(t, viewerID, operation) {
			failed++
		}
		require.Equal(t, failed, gaveUp, "the direct path gives up at errors, and only then: %s", operation)
	}
	assert.Greater(t, min(failed, runs-failed), 20)
}
