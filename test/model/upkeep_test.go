package model_test

import (
	"context"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/test/model"
)

const exposuresQuery = `query($ids: [ID!]!) { tweets(ids: $ids) { exposureCount } }`

// chore is work of the worker or the operator. Each writes the counts back, and must change no other answer.
type chore struct {
	name string
	do   func(context.Context, *app.App) error
}

var (
	writeBack = chore{"write back", func(ctx context.Context, a *app.App) error { return a.Engagements.WriteBack(ctx) }}
	rank      = chore{"rank", func(ctx context.Context, a *app.App) error { return a.Rankings.Rank(ctx) }}
	reindex   = chore{"reindex", func(ctx context.Context, a *app.App) error { return a.Reindex(ctx, func(int) {}) }}
)

// upkeep does a chore on one node and reads exposures on the other, since only now must they be exact.
func (s *stage) upkeep(c chore) {
	node := s.anyNode()
	s.record("%s on node %d", c.name, node)
	require.NoError(s.t, c.do(s.t.Context(), s.nodes[node].App))

	o := s.observer(pick(s.dice, s.everyone()), s.nodeAfter(node))
	for tweets := range slices.Chunk(first(thorough.tweets, s.world.Timeline(o.viewer, model.Filter{})), longPage) {
		want := each(tweets, func(tweet *model.Tweet) any {
			return object{"exposureCount": tweet.Count(model.Exposed)}
		})
		o.ask(question{query: exposuresQuery, vars: object{"ids": each(tweets, idOf)}, want: want})
	}
}
