package feed

import (
	"math"

	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/social"
)

const halfLifeSeconds = 7 * 24 * 3600

// Score weighs six terms, each from 0 to 1. A tweet dated in the future counts as new.
func Score(weights config.Weights, totals social.Totals, now int64) float64 {
	saturate := func(count int64, scale float64) float64 { return math.Tanh(float64(count) / scale) }
	clickRate := min(1, float64(totals.Views)/float64(max(1, totals.Exposures)))
	return weights.Recency*math.Exp2(-float64(max(0, now-totals.CreateTime))/halfLifeSeconds) +
		weights.Views*saturate(totals.Views, 200) +
		weights.ClickRate*clickRate +
		weights.Likes*saturate(totals.Likes, 50) +
		weights.Comments*saturate(totals.Comments, 30) +
		weights.Favorites*saturate(totals.Favorites, 30)
}
