package vector

import (
	"context"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/qdrant/go-client/qdrant"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/testenv"
)

const secret = "hunter2hunter2"

func TestQdrantURL(t *testing.T) {
	for raw, want := range map[string]qdrantAddress{
		"http://qdrant":                     {host: "qdrant", port: 6334, prefix: "pharos"},
		"http://qdrant:6333/":               {host: "qdrant", port: 6334, prefix: "pharos"},
		"http://key@[::1]:7000":             {host: "[::1]", port: 7000, key: "key", prefix: "pharos"},
		"https://:a%2Fb@q.test:443/my_app/": {host: "q.test", port: 443, secure: true, key: "a/b", prefix: "my_app"},
	} {
		address, err := parseQdrantURL(raw)
		require.NoError(t, err, raw)
		assert.Equal(t, want, address, raw)
	}

	for raw, problem := range map[string]string{
		"http://:SECRET/x@q.test":      "percent-encode",
		"http://:12/SECRET@q.test":     "percent-encode",
		"http://SECRET?@q.test":        "percent-encode",
		"q.test:6334":                  "neither http nor https",
		"grpc://:SECRET@q.test":        "neither http nor https",
		"http://:SECRET@/prefix":       "no host",
		"http://:SECRET@q.test:70000":  "has a port",
		"http://:SECRET@q.test/a/b":    "has a prefix",
		"http://q.test?api-key=SECRET": "no options",
	} {
		_, err := Open(strings.Replace(raw, "SECRET", secret, 1))
		require.ErrorContains(t, err, problem, raw)
		assert.NotContains(t, err.Error(), secret)
	}
}

func TestQdrantOnTheWrongPortIsUnavailable(t *testing.T) {
	rest := httptest.NewServer(http.NotFoundHandler())
	defer rest.Close()
	store := open(t, rest.URL)
	assert.True(t, store.Shared())
	_, err := store.Index("a").Revision(t.Context())
	require.ErrorContains(t, err, "gRPC port")
	assert.Equal(t, fault.CodeUnavailable, fault.As(err).Code)
}

func TestQdrantWrongKeyIsNoOutage(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer(grpc.UnknownServiceHandler(func(_ any, stream grpc.ServerStream) error {
		assert.Equal(t, []string{secret}, metadata.ValueFromIncomingContext(stream.Context(), "api-key"))
		_, limited := stream.Context().Deadline()
		assert.True(t, limited)
		return status.Error(codes.Unauthenticated, "Invalid API key or JWT")
	}))
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()

	_, err = open(t, "http://:"+secret+"@"+listener.Addr().String()).Index("a").Nearest(t.Context(), east, 1)
	require.ErrorContains(t, err, "check the API key")
	assert.Nil(t, fault.As(err))
	assert.NotContains(t, err.Error(), secret)
}

func twoNodes(t *testing.T) (one, other *qdrantIndex) {
	url := testenv.Qdrant(t)
	return open(t, url).Index("a").(*qdrantIndex), open(t, url).Index("a").(*qdrantIndex)
}

func TestQdrantWipedByAnotherIsRefilled(t *testing.T) {
	one, other := twoNodes(t)
	put(t, one, 0, 1)
	put(t, one, 1, 2, at(1, 1))
	assertHolds(t, other, 2, at(1, 1))
	require.NoError(t, other.Reset(t.Context()))
	assertHolds(t, one, 0)
	assert.ErrorIs(t, one.Put(t.Context(), 2, 3, []Point{at(2, 2)}), ErrMoved)
	put(t, one, 0, 3, at(1, 1), at(2, 2))
	assertHolds(t, other, 3, at(2, 2), at(1, 1))
}

// beforeWrite holds up a node between its check of the revision and its write.
type beforeWrite struct {
	qdrant.PointsClient
	meanwhile func()
}

func (b beforeWrite) UpdateBatch(
	ctx context.Context, request *qdrant.UpdateBatchPoints, options ...grpc.CallOption,
) (*qdrant.UpdateBatchResponse, error) {
	b.meanwhile()
	return b.PointsClient.UpdateBatch(ctx, request, options...)
}

func TestQdrantSlowNodeUndoesNothing(t *testing.T) {
	slow, quick := twoNodes(t)
	put(t, quick, 0, 1, at(1, 1), at(2, 1), at(3, 1))
	slow.server.points = beforeWrite{slow.server.points, func() { put(t, quick, 1, 3, at(1, 3), Point{ID: 2}, at(3, 3)) }}
	assert.ErrorIs(t, slow.Put(t.Context(), 1, 2, []Point{at(1, 2), at(2, 2), {ID: 3}}), ErrMoved)
	assertHolds(t, quick, 3, at(1, 3), at(3, 3))
}

func TestQdrantWipedDuringAPutClaimsNothing(t *testing.T) {
	slow, quick := twoNodes(t)
	put(t, quick, 0, 1, at(1, 1))
	slow.server.points = beforeWrite{slow.server.points, func() {
		require.NoError(t, quick.Reset(t.Context()))
		put(t, quick, 0, 1, at(1, 1))
	}}
	assert.ErrorIs(t, slow.Put(t.Context(), 1, 2, nil), ErrMoved)
	assertHolds(t, quick, 1, at(1, 1))
}

func TestQdrantDropOthersSparesStrangers(t *testing.T) {
	url := testenv.Qdrant(t)
	store, neighbour := open(t, url), open(t, url+"_next")
	put(t, neighbour.Index("a"), 0, 1, at(1, 1))
	stranger := store.qdrant.collection("stranger")
	_, err := store.qdrant.collections.Create(t.Context(), &qdrant.CreateCollection{
		CollectionName: stranger,
		VectorsConfig:  qdrant.NewVectorsConfig(&qdrant.VectorParams{Size: 2, Distance: qdrant.Distance_Dot}),
	})
	require.NoError(t, err)

	require.NoError(t, store.DropOthers(t.Context(), "b"))
	assertHolds(t, neighbour.Index("a"), 1, at(1, 1))
	_, err = store.qdrant.collections.Get(t.Context(), &qdrant.GetCollectionInfoRequest{CollectionName: stranger})
	assert.NoError(t, err)
}

// Qdrant seals a segment once it is big, and then searches and changes it by other means.
func TestQdrantStaysExactInSealedSegments(t *testing.T) {
	const dimension, count = 64, 2000
	index := open(t, testenv.Qdrant(t)).Index("a").(*qdrantIndex)
	random := rand.New(rand.NewPCG(5, 5))
	model := map[int64]Point{}
	for id := range int64(count) {
		model[id+1] = Point{ID: id + 1, Vectors: randomVectors(random, 2+random.IntN(5), dimension)}
	}
	put(t, index, 0, 1, slices.Collect(maps.Values(model))...)
	_, err := index.server.collections.Update(t.Context(), &qdrant.UpdateCollection{
		CollectionName:   index.collection,
		OptimizersConfig: &qdrant.OptimizersConfigDiff{IndexingThreshold: new(uint64(1))},
	})
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		info, _ := index.server.collections.Get(t.Context(), &qdrant.GetCollectionInfoRequest{CollectionName: index.collection})
		return info.GetResult().GetIndexedVectorsCount() >= count
	}, time.Minute, 20*time.Millisecond)

	queries := randomVectors(random, 2, dimension)
	for revision := int64(1); revision < 5; revision++ {
		found, err := index.Nearest(t.Context(), queries, 40)
		require.NoError(t, err)
		require.Equal(t, naiveNearest(model, queries, 40), found)
		removed, replaced := Point{ID: found[0].ID}, Point{ID: found[1].ID, Vectors: randomVectors(random, 1, dimension)}
		put(t, index, revision, revision+1, removed, replaced)
		delete(model, removed.ID)
		model[replaced.ID] = replaced
	}
}
