package vector

import (
	"context"

	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"

	"github.com/pharos-server/pharos/internal/platform/tracing"
)

// Trace gives a span to each call to Qdrant that a request can make. Call it before the store is used.
func (s *Store) Trace() {
	if s.Shared() {
		s.qdrant.points = tracedPoints{s.qdrant.points}
	}
}

type tracedPoints struct{ qdrant.PointsClient }

func (p tracedPoints) Query(ctx context.Context, in *qdrant.QueryPoints, o ...grpc.CallOption) (*qdrant.QueryResponse, error) {
	span := tracing.Call(ctx, "qdrant", "query points")
	response, err := p.PointsClient.Query(ctx, in, o...)
	tracing.End(span, err)
	return response, err
}

func (p tracedPoints) Get(ctx context.Context, in *qdrant.GetPoints, o ...grpc.CallOption) (*qdrant.GetResponse, error) {
	span := tracing.Call(ctx, "qdrant", "get points")
	response, err := p.PointsClient.Get(ctx, in, o...)
	tracing.End(span, err)
	return response, err
}

func (p tracedPoints) UpdateBatch(
	ctx context.Context, in *qdrant.UpdateBatchPoints, o ...grpc.CallOption,
) (*qdrant.UpdateBatchResponse, error) {
	span := tracing.Call(ctx, "qdrant", "update points")
	response, err := p.PointsClient.UpdateBatch(ctx, in, o...)
	tracing.End(span, err)
	return response, err
}
