package feed

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRestrictedTweetsNeverMoveAPublicOne(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	var all []scored
	for seq := range int64(20_000) {
		// Author 1 writes a third of everything, and restricted tweets score best.
		tweet := scored{seq: seq, score: random.Float64(), authorID: max(1, random.Int64N(60)-18), restricted: seq%2 == 0}
		if tweet.restricted {
			tweet.score++
		}
		all = append(all, tweet)
	}
	public := func(tweets []scored) []scored {
		return slices.DeleteFunc(slices.Clone(tweets), func(tweet scored) bool { return tweet.restricted })
	}
	alone, together := bestOf(public(all)), bestOf(all)
	assert.Equal(t, alone, public(together))
	assert.Len(t, alone, 3500)
	assert.Len(t, together, 5000)
	assert.Len(t, slices.DeleteFunc(alone, func(tweet scored) bool { return tweet.authorID != 1 }), 500)
}
