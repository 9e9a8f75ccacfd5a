package feed_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/feed"
	"github.com/pharos-server/pharos/internal/social"
)

func TestEachTermOfTheScore(t *testing.T) {
	const week, now, longAgo, tanhOne = 7 * 24 * 3600, 0, -1 << 40, 0.761594
	old := func(counts social.Counts) social.Totals { return social.Totals{CreateTime: longAgo, Counts: counts} }
	for name, c := range map[string]struct {
		totals social.Totals
		score  float64
	}{
		"new":                {social.Totals{CreateTime: now}, 0.15},
		"from the future":    {social.Totals{CreateTime: now + week}, 0.15},
		"a week old":         {social.Totals{CreateTime: now - week}, 0.075},
		"three weeks old":    {social.Totals{CreateTime: now - 3*week}, 0.01875},
		"views":              {old(social.Counts{Views: 200, Exposures: 800}), 0.35*tanhOne + 0.2*0.25},
		"click rate above 1": {old(social.Counts{Views: 200, Exposures: 1}), 0.35*tanhOne + 0.2},
		"exposures alone":    {old(social.Counts{Exposures: 50}), 0},
		"likes":              {old(social.Counts{Likes: 50}), 0.15 * tanhOne},
		"favourites":         {old(social.Counts{Favorites: 30}), 0.05 * tanhOne},
		"comments":           {social.Totals{CreateTime: longAgo, Comments: 30}, 0.1 * tanhOne},
	} {
		assert.InDelta(t, c.score, feed.Score(config.DefaultStore().Weights, c.totals, now), 1e-6, name)
	}
}
