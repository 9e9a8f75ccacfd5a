package vector_test

import (
	"net"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel/codes"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
	"google.golang.org/grpc"

	"github.com/pharos-server/pharos/internal/platform/tracing"
	"github.com/pharos-server/pharos/internal/platform/vector"
)

func TestAFailedCallToQdrantIsASpanWithNoMessage(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	refusesAll := grpc.NewServer()
	go func() { _ = refusesAll.Serve(listener) }()
	defer refusesAll.Stop()
	store, err := vector.Open("http://" + listener.Addr().String())
	require.NoError(t, err)
	defer store.Close()
	store.Trace()

	spans := tracetest.NewSpanRecorder()
	tracing.Enable(sdktrace.NewTracerProvider(sdktrace.WithSpanProcessor(spans)))
	ctx, request := tracing.Serve(t.Context(), "request")
	_, err = store.Index("a").Nearest(ctx, [][]float32{{1, 0}}, 1)
	assert.Error(t, err)

	require.Len(t, spans.Ended(), 1)
	call := spans.Ended()[0]
	assert.Equal(t, "query points", call.Name())
	assert.Equal(t, request.SpanContext(), call.Parent())
	assert.Equal(t, sdktrace.Status{Code: codes.Error}, call.Status())
}
