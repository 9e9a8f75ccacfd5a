package vector

import (
	"cmp"
	"context"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

var east = [][]float32{{1, 0}}

func open(t testing.TB, qdrantURL string) *Store {
	t.Helper()
	store, err := Open(qdrantURL)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, store.Close()) })
	return store
}

// onEachStore runs a part of the contract on an empty store of each kind.
func onEachStore(t *testing.T, test func(*testing.T, *Store)) {
	t.Run("exact", func(t *testing.T) { test(t, open(t, "")) })
	t.Run("qdrant", func(t *testing.T) { test(t, open(t, testenv.Qdrant(t))) })
}

func onEachIndex(t *testing.T, test func(*testing.T, Index)) {
	onEachStore(t, func(t *testing.T, store *Store) { test(t, store.Index("a")) })
}

// at is a point that scores x against east.
func at(id int64, x float32) Point { return Point{ID: id, Vectors: [][]float32{{x, 1}}} }

func put(t testing.TB, index Index, from, to int64, points ...Point) {
	t.Helper()
	require.NoError(t, index.Put(t.Context(), from, to, points))
}

// assertHolds wants the points from east to west.
func assertHolds(t *testing.T, index Index, revision int64, points ...Point) {
	t.Helper()
	got, err := index.Revision(t.Context())
	require.NoError(t, err)
	assert.Equal(t, revision, got)
	found, err := index.Nearest(t.Context(), east, 100)
	require.NoError(t, err)
	assert.Equal(t, points, append([]Point(nil), found...))
}

func randomVectors(random *rand.Rand, count, dimension int) (vectors [][]float32) {
	for range count {
		vector := make([]float32, dimension)
		for i := range vector {
			vector[i] = float32(random.NormFloat64())
		}
		vectors = append(vectors, vector)
	}
	return vectors
}

func naiveScore(queries [][]float32, point Point) (sum float64) {
	for _, query := range queries {
		best := math.Inf(-1)
		for _, vector := range point.Vectors {
			dot := 0.0
			for i := range vector {
				dot += float64(query[i]) * float64(vector[i])
			}
			best = max(best, dot)
		}
		sum += best
	}
	return sum
}

func naiveNearest(points map[int64]Point, queries [][]float32, limit int) []Point {
	scores := map[int64]float64{}
	for id, point := range points {
		scores[id] = naiveScore(queries, point)
	}
	sorted := slices.SortedFunc(maps.Values(points), func(a, b Point) int { return cmp.Compare(scores[b.ID], scores[a.ID]) })
	return sorted[:min(limit, len(sorted))]
}

func TestDot(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, dimension := range []int{0, 1, 7, 33, 384} {
		pair := randomVectors(random, 2, dimension)
		assert.InDelta(t, naiveScore(pair[:1], Point{Vectors: pair[1:]}), Dot(pair[0], pair[1]), 1e-4)
	}
}

func TestRandomChangesAgreeWithANaiveScorer(t *testing.T) {
	const dimension = 40
	onEachIndex(t, func(t *testing.T, index Index) {
		random := rand.New(rand.NewPCG(2, 2))
		model := map[int64]Point{}
		for revision := range int64(25) {
			changes := make([]Point, 40)
			for i := range changes {
				point := Point{ID: 1 + random.Int64N(200), Vectors: randomVectors(random, random.IntN(5), dimension)}
				point.Payload = []byte{0, 0xff, byte(random.Uint32())}
				changes[i], model[point.ID] = point, point
				if len(point.Vectors) == 0 {
					delete(model, point.ID)
				}
			}
			put(t, index, revision, revision+1, changes...)

			queries, limit := randomVectors(random, 1+random.IntN(2), dimension), 1+random.IntN(200)
			found, err := index.Nearest(t.Context(), queries, limit)
			require.NoError(t, err)
			require.Equal(t, naiveNearest(model, queries, limit), found)
		}
	})
}

func TestPutNeedsTheRightRevision(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		assert.ErrorIs(t, index.Put(t.Context(), 3, 4, []Point{at(1, 1)}), ErrMoved)
		assert.ErrorIs(t, index.Put(t.Context(), 3, 4, nil), ErrMoved)
		assertHolds(t, index, 0)
		put(t, index, 0, 5, at(1, 1))
		for _, from := range []int64{0, 4, 6} {
			assert.ErrorIs(t, index.Put(t.Context(), from, 9, []Point{{ID: 1}, at(2, 2)}), ErrMoved)
		}
		assertHolds(t, index, 5, at(1, 1))
		put(t, index, 5, 1<<50)
		assertHolds(t, index, 1<<50, at(1, 1))
	})
}

func TestFirstPutsMayOnlyRemove(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		put(t, index, 0, 1, Point{ID: 1})
		require.NoError(t, index.Reset(t.Context()))
		put(t, index, 0, 2, Point{ID: 1})
		put(t, index, 2, 3)
		assertHolds(t, index, 3)
		assert.ErrorIs(t, index.Put(t.Context(), 0, 4, []Point{at(2, 1)}), ErrMoved)
		put(t, index, 3, 4, at(1, 1))
		assertHolds(t, index, 4, at(1, 1))
	})
}

func TestResetAndRefill(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		require.NoError(t, index.Reset(t.Context()))
		put(t, index, 0, 7, Point{ID: 1, Vectors: [][]float32{{1, 2, 3}}})
		require.NoError(t, index.Reset(t.Context()))
		assertHolds(t, index, 0)
		assert.ErrorIs(t, index.Put(t.Context(), 7, 8, []Point{at(3, 1)}), ErrMoved)
		put(t, index, 0, 2, at(1, -1), at(2, 1))
		assertHolds(t, index, 2, at(2, 1), at(1, -1))
	})
}

func TestEqualsComeByID(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		put(t, index, 0, 1, at(3, 1), at(math.MaxInt64, 1), at(1, 1), at(4, 2), at(2, 1))
		assertHolds(t, index, 1, at(4, 2), at(1, 1), at(2, 1), at(3, 1), at(math.MaxInt64, 1))
	})
}

func TestExactCutsEqualsByID(t *testing.T) {
	index := open(t, "").Index("a")
	put(t, index, 0, 1, at(3, 1), at(4, 1), at(1, 1), at(5, 1), at(2, 1))
	found, err := index.Nearest(t.Context(), east, 2)
	require.NoError(t, err)
	assert.Equal(t, []Point{at(1, 1), at(2, 1)}, found)
}

func TestPutKeepsNothingOfTheCallers(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		point := Point{ID: 1, Vectors: [][]float32{{1, 0}}, Payload: []byte("a")}
		put(t, index, 0, 1, point)
		point.Vectors[0][0], point.Payload[0] = 9, 'b'
		assertHolds(t, index, 1, Point{ID: 1, Vectors: east, Payload: []byte("a")})
	})
}

func TestBadInputChangesNothing(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		put(t, index, 0, 1, at(1, 1))
		for problem, point := range map[string]Point{
			"ids are from 1":         at(0, 1),
			"not finite":             at(2, float32(math.NaN())),
			"dimension 0":            {ID: 2, Vectors: [][]float32{{}}},
			"dimension 1 where 2":    {ID: 2, Vectors: [][]float32{{1, 2}, {1}}},
			"dimension 3 where 2":    {ID: 2, Vectors: [][]float32{{1, 2, 3}}},
			"at most 255 of dimensi": {ID: 2, Vectors: slices.Repeat([][]float32{make([]float32, 4096)}, 256)},
		} {
			assert.ErrorContains(t, index.Put(t.Context(), 1, 2, []Point{{ID: 1}, point}), problem)
		}
		assert.ErrorContains(t, index.Put(t.Context(), 1, 0, nil), "from revision 1 to 0")

		_, err := index.Nearest(t.Context(), nil, 1)
		assert.ErrorContains(t, err, "needs a query")
		_, err = index.Nearest(t.Context(), [][]float32{{1, 2, 3}}, 1)
		assert.ErrorContains(t, err, "dimension")
		found, err := index.Nearest(t.Context(), east, 0)
		assert.NoError(t, err)
		assert.Empty(t, found)
		assertHolds(t, index, 1, at(1, 1))
	})
}

func TestAnAbandonedSearchStops(t *testing.T) {
	onEachIndex(t, func(t *testing.T, index Index) {
		put(t, index, 0, 1, at(1, 1))
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		_, err := index.Nearest(ctx, east, 1)
		assert.ErrorIs(t, err, context.Canceled)
	})
}

func TestTheBiggestPointsFitInOnePutAndOneSearch(t *testing.T) {
	const dimension, count = 4096, 9 // 36 MiB in all
	vectors := randomVectors(rand.New(rand.NewPCG(3, 3)), MaxVectors(dimension), dimension)
	var points []Point
	for id := range int64(count) {
		points = append(points, Point{ID: id + 1, Vectors: vectors})
	}
	onEachIndex(t, func(t *testing.T, index Index) {
		put(t, index, 0, 1, points...)
		found, err := index.Nearest(t.Context(), vectors[:1], count)
		require.NoError(t, err)
		require.Len(t, found, count)
		assert.True(t, slices.EqualFunc(vectors, found[count-1].Vectors, slices.Equal))
	})
}

func TestDropOthersKeepsOne(t *testing.T) {
	onEachStore(t, func(t *testing.T, store *Store) {
		kept := store.Index("a")
		assert.Same(t, kept, store.Index("a"))
		put(t, store.Index("a"), 0, 1, at(1, 1))
		put(t, store.Index("ab"), 0, 2, at(2, 1))
		put(t, store.Index("c"), 0, 3)
		assertHolds(t, store.Index("ab"), 2, at(2, 1))
		require.NoError(t, store.DropOthers(t.Context(), "a"))
		assertHolds(t, store.Index("a"), 1, at(1, 1))
		assertHolds(t, store.Index("ab"), 0)
		assertHolds(t, store.Index("c"), 0)
	})
}

// Followers take steps of different lengths through one history, in which revision r sets point r%people+1 to r.
func TestRacingFollowersEndWithTheLatestPoints(t *testing.T) {
	const people, last = 5, 40
	onEachIndex(t, func(t *testing.T, index Index) {
		var followers sync.WaitGroup
		for _, step := range []int64{1, 2, 7} {
			followers.Go(func() {
				for {
					from, err := index.Revision(t.Context())
					if !assert.NoError(t, err) || from == last {
						return
					}
					to := min(from+step, last)
					var points []Point
					for r := from + 1; r <= to; r++ {
						points = append(points, at(r%people+1, float32(r)))
					}
					if err = index.Put(t.Context(), from, to, points); err != nil && !assert.ErrorIs(t, err, ErrMoved) {
						return
					}
					_, err = index.Nearest(t.Context(), east, people)
					assert.NoError(t, err)
				}
			})
		}
		followers.Wait()
		assertHolds(t, index, last, at(1, 40), at(5, 39), at(4, 38), at(3, 37), at(2, 36))
	})
}
