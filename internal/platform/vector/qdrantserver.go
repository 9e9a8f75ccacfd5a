package vector

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/qdrant/go-client/qdrant"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/pharos-server/pharos/internal/fault"
)

const (
	readTimeout  = 5 * time.Second
	writeTimeout = time.Minute
	// longestRedial replaces gRPC's two minutes, for which a Qdrant that is back would go unnoticed.
	longestRedial = 2 * time.Second
	pingSeconds   = 10
)

// qdrantServer is the connection to Qdrant, and the prefix of our collections there.
type qdrantServer struct {
	points      qdrant.PointsClient
	collections qdrant.CollectionsClient
	close       func() error
	prefix      string
}

func newQdrantServer(rawURL string) (*qdrantServer, error) {
	address, err := parseQdrantURL(rawURL)
	if err != nil {
		return nil, err
	}
	redial := backoff.DefaultConfig
	redial.BaseDelay, redial.MaxDelay = longestRedial/10, longestRedial
	client, err := qdrant.NewGrpcClient(&qdrant.Config{
		Host:                   address.host,
		Port:                   address.port,
		APIKey:                 address.key,
		UseTLS:                 address.secure,
		SkipCompatibilityCheck: true,
		KeepAliveTimeout:       pingSeconds,
		GrpcOptions: []grpc.DialOption{
			grpc.WithConnectParams(grpc.ConnectParams{Backoff: redial, MinConnectTimeout: readTimeout}),
			grpc.WithDisableServiceConfig(),
			// Results come with their vectors, and one point alone may fill the default 4 MiB.
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
		},
	})
	if err != nil {
		return nil, badURL("has an invalid host")
	}
	return &qdrantServer{
		points: client.Points(), collections: client.Collections(), close: client.Close, prefix: address.prefix,
	}, nil
}

// call makes one request, with a deadline.
func call[Request, Response any](
	ctx context.Context, action string, timeout time.Duration,
	method func(context.Context, Request, ...grpc.CallOption) (Response, error), request Request,
) (Response, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	response, err := method(limited, request)
	if err != nil && errors.Is(ctx.Err(), context.Canceled) {
		return response, ctx.Err()
	}
	return response, qdrantFailure(action, err)
}

// qdrantFailure tells an outage, which passes, from a refusal such as a wrong key, which an operator must mend.
func qdrantFailure(action string, err error) error {
	if err == nil {
		return nil
	}
	code := status.Code(err)
	_, throttled := errors.AsType[*qdrant.QdrantResourceExhaustedError](err)
	err = fmt.Errorf("%s in Qdrant: %w", action, err)
	switch {
	case code == codes.Unauthenticated || code == codes.PermissionDenied:
		return fmt.Errorf("%w (check the API key in the Qdrant URL)", err)
	case code == codes.Unimplemented || strings.Contains(err.Error(), "server preface"):
		return fault.Unavailable(fmt.Errorf("%w (check http or https, and that the port is Qdrant's gRPC port)", err))
	case code == codes.Unavailable || code == codes.DeadlineExceeded || code == codes.ResourceExhausted || throttled:
		return fault.Unavailable(err)
	}
	return err
}

func isAbsent(err error) bool { return status.Code(err) == codes.NotFound }
