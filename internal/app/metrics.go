package app

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/redis/go-redis/v9"
)

// serverMetrics are those that only a node that takes requests has.
type serverMetrics struct {
	requests, shed *prometheus.CounterVec
	running        *prometheus.GaugeVec
	barrier        prometheus.Histogram
}

func newServerMetrics(registry prometheus.Registerer) serverMetrics {
	with := promauto.With(registry)
	return serverMetrics{
		requests: with.NewCounterVec(prometheus.CounterOpts{
			Name: "pharos_http_requests_total", Help: "Requests that have been answered.",
		}, []string{"route", "status"}),
		shed: with.NewCounterVec(prometheus.CounterOpts{
			Name: "pharos_requests_shed_total", Help: "Requests that were refused for overload.",
		}, []string{"kind"}),
		running: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "pharos_requests_in_progress", Help: "Requests under way. Those of kind stream are the open streams.",
		}, []string{"kind"}),
		barrier: with.NewHistogram(prometheus.HistogramOpts{
			Name: "pharos_barrier_wait_seconds", Help: "How long a request waited for its read of the change log.",
			Buckets: []float64{.00005, .0001, .00025, .0005, .001, .0025, .005, .01, .025, .1, .5, 2.5},
		}),
	}
}

// newRegistry has the metrics that every process has. They are all read when they are scraped.
func (a *App) newRegistry() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		collectors.NewBuildInfoCollector(), newQueueCollector(a.DB))
	for name, pool := range a.DB.Pools() {
		registry.MustRegister(collectors.NewDBStatsCollector(pool, name))
	}
	with := promauto.With(registry)
	counter := func(name, help string, labels prometheus.Labels, read func() int64) {
		with.NewCounterFunc(prometheus.CounterOpts{Name: name, Help: help, ConstLabels: labels},
			func() float64 { return float64(read()) })
	}
	counter("pharos_sql_statements_total", "Statements sent, but for the barrier's.", nil, a.DB.Statements)
	for _, counts := range a.caches.Counts() {
		for source, read := range map[string]func() int64{
			"process": counts.Process.Load, "redis": counts.Redis.Load, "sql": counts.SQL.Load,
		} {
			counter("pharos_cache_reads_total", "Keys read, by where they were found.",
				prometheus.Labels{"table": counts.Table, "source": source}, read)
		}
	}
	if a.redis != nil {
		registry.MustRegister(redisCollector(a.redis))
	}
	return registry
}

func redisCollector(client redis.UniversalClient) prometheus.Collector {
	connections := prometheus.NewDesc("pharos_redis_connections", "Connections in the pool.", []string{"state"}, nil)
	takes := prometheus.NewDesc("pharos_redis_pool_takes_total", "Times that a connection was wanted.", []string{"result"}, nil)
	return prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
		pool := client.PoolStats()
		busy := max(0, float64(pool.TotalConns)-float64(pool.IdleConns))
		out <- prometheus.MustNewConstMetric(connections, prometheus.GaugeValue, float64(pool.IdleConns), "idle")
		out <- prometheus.MustNewConstMetric(connections, prometheus.GaugeValue, busy, "busy")
		out <- prometheus.MustNewConstMetric(takes, prometheus.CounterValue, float64(pool.Hits), "reused")
		out <- prometheus.MustNewConstMetric(takes, prometheus.CounterValue, float64(pool.Misses), "dialled")
		out <- prometheus.MustNewConstMetric(takes, prometheus.CounterValue, float64(pool.Timeouts), "timeout")
	})
}
