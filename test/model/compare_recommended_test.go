package model_test

import (
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/test/model"
)

// compareRecommended pages to the end, on the nodes in turn. The order is the server's to choose, but it must give
// every top-level tweet once, in full pages, with those last that were seen before the first page.
func (o observer) compareRecommended() {
	all := o.world.TopLevel(o.viewer)
	unseen, seen := map[model.TweetID]bool{}, map[model.TweetID]bool{}
	for _, tweet := range all {
		if tweet.Has(o.viewer, model.Exposed) {
			seen[tweet.ID] = true
		} else {
			unseen[tweet.ID] = true
		}
	}
	q := question{query: feedQuery, vars: object{"kind": "RECOMMENDED"}}
	sizes := o.paceFor(len(all)).sizes
	for left := len(all); ; o.node = o.nodeAfter(o.node) {
		limit := pick(o.dice, sizes)
		q.vars["limit"] = limit
		page := o.client(o.viewer, o.node).Do(q.query, q.vars).Get("feed")
		about := []any{asking + "\n%s\nunseen left: %v\nseen left: %v", o.viewer, o.node, q, page, unseen, seen}
		nodes := page.Get("nodes").Array()
		require.Len(o.t, nodes, min(limit, left), about...)
		require.Equal(o.t, left > limit, page.Get("hasNextPage").Bool(), about...)

		for _, node := range nodes {
			id, reason := model.TweetID(node.Get("id").String()), node.Get("feedReason").String()
			due := unseen
			if len(unseen) == 0 {
				due = seen
			}
			require.True(o.t, due[id], about...)
			require.Equal(o.t, seen[id], reason == "SEEN", about...)
			require.True(o.t, reason != "FOLLOWED" || o.world.Follows(o.viewer, o.world.Tweet(id).Author), about...)
			o.cover(reason, true)
			delete(due, id)
		}
		if left -= limit; left <= 0 {
			return
		}
		q.vars["after"] = page.Get("endCursor").String()
		if o.viewer != model.Nobody && o.chance(15) {
			o.disturbFeed(all)
		}
	}
}

// disturbFeed changes what the next pages would be if the feed were started again.
func (o observer) disturbFeed(tweets []*model.Tweet) {
	o.must(o.track(o.viewer, few(o.dice, tweets, 2)))
	o.notify(o.playFollow())
	if o.chance(30) {
		o.upkeep(rank)
	}
}
