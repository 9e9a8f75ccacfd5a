//go:build unix

package main

import (
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	withMetrics = "PHAROS_METRICS_LISTEN=127.0.0.1:0"
	postTweet   = `mutation($text: String!) { createTweet(createTweetInput: {content: $text}) { id } }`
)

// monitor waits for a process to say where its metrics are, which it does before it says anything else.
func (p *process) monitor() *apptest.Client {
	p.t.Helper()
	return apptest.NewClient(p.t, "http://"+p.await(`127\.0\.0\.1:\d+`))
}

// scrape gives each series' value, by its name and labels as they are written.
func scrape(monitor *apptest.Client) map[string]float64 {
	values := map[string]float64{}
	for line := range strings.Lines(monitor.Request(http.MethodGet, "/metrics", nil).Body) {
		if space := strings.LastIndexByte(line, ' '); line[0] != '#' && space > 0 {
			values[line[:space]], _ = strconv.ParseFloat(strings.TrimSpace(line[space:]), 64)
		}
	}
	return values
}

func awaitMetric(t *testing.T, monitor *apptest.Client, series string, want float64) {
	t.Helper()
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		assert.Subset(t, scrape(monitor), map[string]float64{series: want})
	}, time.Minute, 20*time.Millisecond)
}

// withPeople is a site that has users, and a token for the first.
func withPeople(t *testing.T) (sh shell, token string) {
	sh = newShell(t).on(apptest.NewSite(t).Store).with(withMetrics, "PHAROS_MODEL_DIR="+t.TempDir())
	sh.reading(people).run("import", "-")
	return sh, strings.TrimSpace(sh.run("token", "1"))
}

func TestMetricsCountByRootFieldAndTakeNoLabelFromTheCaller(t *testing.T) {
	t.Parallel()
	sh, token := withPeople(t)
	server := sh.start("serve", "--no-worker")
	monitor, anyone := server.monitor(), server.client()
	ada := anyone.WithToken(token)

	ada.Do(`query zebra { zebra1: me { id } zebra2: me { id } }`, nil)
	ada.Do(`query($no: Boolean!) { ...zebra myGroups @include(if: $no) { __typename } }
		fragment zebra on Query { ... { me { id } } }`, apptest.Vars{"no": false})
	anyone.Fails("UNAUTHENTICATED", `mutation { zebra: createTweet(createTweetInput: {content: "x"}) { id } }`, nil)
	anyone.Fails("GRAPHQL_VALIDATION_FAILED", `{ zebra }`, nil)
	anyone.WithToken("zebra").Fails("UNAUTHENTICATED", whoAmI, nil)
	assert.NotContains(t, anyone.Request(http.MethodGet, "/metrics", nil).Body, "pharos_barrier")
	anyone.Request("ZEBRA", "/zebra", nil)

	awaitMetric(t, monitor, `pharos_http_requests_total{route="/graphql",status="401"}`, 1)
	values := scrape(monitor)
	assert.Subset(t, values, map[string]float64{
		`pharos_graphql_duration_seconds_count{field="Query.me"}`:                          2,
		`pharos_graphql_errors_total{code="UNAUTHENTICATED",field="Mutation.createTweet"}`: 1,
		`pharos_graphql_errors_total{code="GRAPHQL_VALIDATION_FAILED",field="none"}`:       1,
		`pharos_barrier_wait_seconds_count`:                                                5,
		`pharos_cache_reads_total{source="sql",table="session"}`:                           1,
		`pharos_cache_reads_total{source="process",table="session"}`:                       1,
		`go_sql_max_open_connections{db_name="writer"}`:                                    1,
	})
	for series := range values {
		assert.NotRegexp(t, "(?i)zebra|myGroups", series)
	}

	for _, transport := range apptest.Transports {
		stream := ada.Subscribe(transport, `subscription { tweetAdded { id } }`, nil)
		awaitMetric(t, monitor, `pharos_requests_in_progress{kind="stream"}`, 1)
		stream.Close()
		awaitMetric(t, monitor, `pharos_requests_in_progress{kind="stream"}`, 0)
	}
}

func TestLagGrowsUntilAWorkerComes(t *testing.T) {
	t.Parallel()
	sh, token := withPeople(t)
	server := sh.start("serve", "--no-worker")
	monitor, ada := server.monitor(), server.client().WithToken(token)
	before := scrape(monitor)
	ada.Do(postTweet, apptest.Vars{"text": "hello @ben"})
	first, second := scrape(monitor), scrape(monitor)
	for _, queue := range []string{`{queue="search"}`, `{queue="events"}`} {
		assert.InDelta(t, before["pharos_queue_depth"+queue]+1, first["pharos_queue_depth"+queue], 0, queue)
		assert.Greater(t, second["pharos_queue_lag_seconds"+queue], first["pharos_queue_lag_seconds"+queue], queue)
	}

	for _, command := range []string{"mailer", "worker"} {
		process := sh.start(command)
		own := process.monitor()
		assert.Equal(t, http.StatusOK, own.Request(http.MethodGet, "/readyz", nil).Status)
		assert.Equal(t, http.StatusOK, own.Request(http.MethodGet, "/debug/pprof/heap", nil).Status)
		awaitMetric(t, own, "pharos_database_up", 1)
		if command == "worker" {
			awaitMetric(t, monitor, `pharos_queue_lag_seconds{queue="search"}`, 0)
			awaitMetric(t, monitor, `pharos_queue_depth{queue="events"}`, 0)
		}
		output, code := process.stop(syscall.SIGTERM)
		assert.Zero(t, code, output)
	}
}
