package vector

import (
	"context"
	"strings"

	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	// vectorName is needed because only a named vector can be left out of a point.
	vectorName = "vectors"
	// prefixKey, in a collection's metadata, marks it as made by Pharos under that prefix.
	prefixKey = "pharos_prefix"
)

func (s *qdrantServer) collection(name string) string { return s.prefix + "_" + name }

func (s *qdrantServer) create(ctx context.Context, collection string, dimension int) error {
	_, err := call(ctx, "make a collection", writeTimeout, s.collections.Create, &qdrant.CreateCollection{
		CollectionName: collection,
		VectorsConfig: qdrant.NewVectorsConfigMap(map[string]*qdrant.VectorParams{vectorName: {
			Size:              uint64(dimension),
			Distance:          qdrant.Distance_Dot,
			MultivectorConfig: &qdrant.MultiVectorConfig{Comparator: qdrant.MultiVectorComparator_MaxSim},
		}}),
		// No graph: at 100,000 vectors HNSW misses a quarter of the best points, or, searched widely enough to find
		// 95%, is hardly faster than scoring them all.
		HnswConfig: &qdrant.HnswConfigDiff{M: new(uint64(0))},
		// One shard has one log, so the revision cannot outlive the points that were written before it.
		ShardNumber:   new(uint32(1)),
		OnDiskPayload: new(false),
		// Every filter here names its points by id, so it needs no payload index.
		StrictModeConfig: &qdrant.StrictModeConfig{UnindexedFilteringUpdate: new(true)},
		Metadata:         qdrant.NewValueMap(map[string]any{prefixKey: s.prefix}),
	})
	if status.Code(err) == codes.AlreadyExists {
		return nil // Another node was first.
	}
	return err
}

func (s *qdrantServer) drop(ctx context.Context, collection string) error {
	_, err := call(ctx, "drop a collection", writeTimeout, s.collections.Delete,
		&qdrant.DeleteCollection{CollectionName: collection})
	if isAbsent(err) {
		return nil
	}
	return err
}

func (s *qdrantServer) dropOthers(ctx context.Context, keep string) error {
	listed, err := call(ctx, "list collections", readTimeout, s.collections.List, &qdrant.ListCollectionsRequest{})
	if err != nil {
		return err
	}
	for _, collection := range listed.GetCollections() {
		name := collection.GetName()
		if name == s.collection(keep) || !strings.HasPrefix(name, s.collection("")) {
			continue
		}
		info, err := call(ctx, "describe a collection", readTimeout, s.collections.Get,
			&qdrant.GetCollectionInfoRequest{CollectionName: name})
		if err == nil && info.GetResult().GetConfig().GetMetadata()[prefixKey].GetStringValue() == s.prefix {
			err = s.drop(ctx, name)
		}
		if err != nil && !isAbsent(err) {
			return err
		}
	}
	return nil
}
