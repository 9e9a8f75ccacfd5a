package app

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	// maxCounted bounds what a scrape reads of each queue.
	maxCounted    = 100_000
	maxSightings  = 1000
	scrapeTimeout = 3 * time.Second
)

var (
	queueDepth = prometheus.NewDesc("pharos_queue_depth", "Rows that wait for background work.", []string{"queue"}, nil)
	queueLag   = prometheus.NewDesc("pharos_queue_lag_seconds",
		"Time since a scrape first saw the oldest of them.", []string{"queue"}, nil)
	databaseUp = prometheus.NewDesc("pharos_database_up", "Whether the database answered this scrape.", nil, nil)
)

// queue is a table of waiting work. Most have no time in their rows, so the lag comes from when their keys were seen.
type queue struct {
	// key is a column that is higher in each later row.
	name, key, rows string
	// seen is in order of time and of key.
	seen []sighting
}

type sighting struct {
	upTo int64
	at   time.Time
}

type queueCollector struct {
	db     *database.DB
	mu     sync.Mutex
	queues []*queue
}

func newQueueCollector(db *database.DB) *queueCollector {
	return &queueCollector{db: db, queues: []*queue{
		{name: "jobs", key: "id", rows: "jobs WHERE failures = 0 AND due_time <= " + db.UnixTime()},
		{name: "failed_jobs", key: "id", rows: "jobs WHERE failures > 0"},
		{name: "events", key: "id", rows: "pending_events"},
		{name: "publications", key: "id", rows: "publications"},
		{name: "letters", key: "id", rows: "letters WHERE refusals = 0"},
		{name: "refused_letters", key: "id", rows: "letters WHERE refusals > 0"},
		{name: "search", key: "position", rows: "unindexed_tweets"},
		{name: "trends", key: "position", rows: "uncounted_tweets"},
		{name: "trend_corrections", key: "position", rows: "miscounted_tweets"},
		{name: "counts", key: "id", rows: "count_changes"},
		{name: "stories", key: "position", rows: "stale_stories"},
	}}
}

func (c *queueCollector) Describe(out chan<- *prometheus.Desc) {
	out <- queueDepth
	out <- queueLag
	out <- databaseUp
}

// Collect reports a failure as a metric, as the rest of a scrape matters most while the database is away.
func (c *queueCollector) Collect(out chan<- prometheus.Metric) {
	c.mu.Lock()
	defer c.mu.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	up := 1.0
	for _, q := range c.queues {
		var depth, oldest, newest int64
		query := fmt.Sprintf("SELECT COUNT(*), COALESCE(MIN(k), 0), COALESCE(MAX(k), 0) FROM (SELECT %s AS k FROM %s LIMIT %d) q",
			q.key, q.rows, maxCounted)
		if err := database.EachRow(ctx, c.db.Client, query, []any{&depth, &oldest, &newest}, func() {}); err != nil {
			slog.WarnContext(ctx, "measuring a queue", "queue", q.name, "error", err)
			up = 0
			break
		}
		lag := q.lag(depth, oldest, newest, time.Now())
		out <- prometheus.MustNewConstMetric(queueDepth, prometheus.GaugeValue, float64(depth), q.name)
		out <- prometheus.MustNewConstMetric(queueLag, prometheus.GaugeValue, lag.Seconds(), q.name)
	}
	out <- prometheus.MustNewConstMetric(databaseUp, prometheus.GaugeValue, up)
}

func (q *queue) lag(depth, oldest, newest int64, now time.Time) time.Duration {
	q.seen = slices.DeleteFunc(q.seen, func(s sighting) bool { return depth == 0 || s.upTo < oldest })
	if depth == 0 {
		return 0
	}
	if count := len(q.seen); count == maxSightings {
		q.seen[count-1].upTo = max(q.seen[count-1].upTo, newest)
	} else if count == 0 || q.seen[count-1].upTo < newest {
		q.seen = append(q.seen, sighting{upTo: newest, at: now})
	}
	return now.Sub(q.seen[0].at)
}
