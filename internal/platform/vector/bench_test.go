package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

// BenchmarkTwoSearches makes one match's searches among 100,000 vectors. Both back ends score every point, so random
// vectors cost what real ones do.
func BenchmarkTwoSearches(b *testing.B) {
	b.Run("exact", func(b *testing.B) { benchmarkTwoSearches(b, "") })
	b.Run("qdrant", func(b *testing.B) { benchmarkTwoSearches(b, testenv.Qdrant(b)) })
}

func benchmarkTwoSearches(b *testing.B, qdrantURL string) {
	const vectors, dimension = 100_000, 384
	random := rand.New(rand.NewPCG(4, 4))
	var points []Point
	for made := 0; made < vectors; {
		count := 2 + random.IntN(6)
		points = append(points, Point{
			ID: int64(len(points) + 1), Vectors: randomVectors(random, count, dimension), Payload: make([]byte, 8*count),
		})
		made += count
	}
	index := open(b, qdrantURL).Index("a")
	put(b, index, 0, 1, points...)

	var times []time.Duration
	for b.Loop() {
		queries, start := randomVectors(random, 2, dimension), time.Now()
		_, err := index.Nearest(b.Context(), queries[:1], 40)
		require.NoError(b, err)
		_, err = index.Nearest(b.Context(), queries, 150)
		require.NoError(b, err)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
