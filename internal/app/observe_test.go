//go:build unix

package app

import (
	"net/http"
	"net/http/httptest"
	"syscall"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/graph"
)

func TestLagIsTheAgeOfTheOldestRowEvenInAQueueThatNeverEmpties(t *testing.T) {
	var q queue
	for minute, scrape := range []struct{ depth, oldest, newest, lag int64 }{
		{10, 1, 10, 0}, {16, 5, 20, 1}, {20, 11, 30, 1}, {20, 11, 30, 2}, {1, 30, 30, 2}, {1, 31, 31, 0}, {0, 0, 0, 0}, {1, 7, 7, 0},
	} {
		lag := q.lag(scrape.depth, scrape.oldest, scrape.newest, time.Unix(int64(minute)*60, 0))
		assert.Equal(t, time.Duration(scrape.lag)*time.Minute, lag, "minute %d", minute)
	}
}

// BenchmarkObserving runs the least of operations with and without its id, place and metrics.
func BenchmarkObserving(b *testing.B) {
	for _, name := range []string{"bare", "observed"} {
		b.Run(name, func(b *testing.B) {
			exec := graph.NewExecutor(&graph.Resolver{})
			op, errs := exec.CreateOperationContext(graphql.StartOperationTrace(b.Context()),
				&graphql.RawParams{Query: `{ __type(name: "None") { name } }`})
			require.Empty(b, errs)
			var handler http.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				next, ctx := exec.DispatchOperation(r.Context(), op)
				next(ctx)
				w.WriteHeader(http.StatusOK)
			})
			if name == "observed" {
				registry := prometheus.NewRegistry()
				graph.Observe(exec, registry)
				s := &Server{metrics: newServerMetrics(registry)}
				handler = s.observe(either(mayStream, nil, either(isUpload, nil, s.shed("operation", 1)(handler))))
			}
			w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/graphql", nil)
			before := cpuTime(b)
			for b.Loop() {
				handler.ServeHTTP(w, r)
			}
			b.ReportMetric(float64(cpuTime(b)-before)/float64(b.N), "cpu-ns/op")
		})
	}
}

func cpuTime(b *testing.B) int64 {
	var usage syscall.Rusage
	require.NoError(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
