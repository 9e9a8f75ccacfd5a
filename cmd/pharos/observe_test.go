//go:build unix

package main

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

// receiver takes OTLP over HTTP. Read it once the sender has stopped.
type receiver struct {
	mu  sync.Mutex
	raw []byte
	// names has, for each trace, its spans' names.
	names map[string][]string
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body)
	var export collector.ExportTraceServiceRequest
	if request.URL.Path != "/v1/traces" || request.Header.Get("X-Key") != "k" || proto.Unmarshal(body, &export) != nil {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.raw = append(r.raw, body...)
	for _, resource := range export.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			for _, span := range scope.GetSpans() {
				id := hex.EncodeToString(span.GetTraceId())
				r.names[id] = append(r.names[id], span.GetName())
			}
		}
	}
}

func (s shell) traced() (shell, *receiver) {
	spans := &receiver{names: map[string][]string{}}
	server := httptest.NewServer(spans)
	s.t.Cleanup(server.Close)
	return s.with("OTEL_EXPORTER_OTLP_ENDPOINT="+server.URL, "OTEL_EXPORTER_OTLP_HEADERS=X-Key=k"), spans
}

func TestATrustedProxyNamesTheRequestAndItsTrace(t *testing.T) {
	t.Parallel()
	const traceID = "4bf92f3577b34da6a3ce929d0e0e4736"
	for proxy, trusted := range map[string]bool{"127.0.0.1": true, "192.0.2.1": false} {
		sh, token := withPeople(t)
		sh, spans := sh.traced()
		server := sh.start("serve", "--log-level=debug", "--trusted-proxies", proxy, "--drain=0s")
		ada := server.client().WithToken(token)
		id := ada.WithHeader("X-Request-Id", "from-proxy").WithHeader("Traceparent", "00-"+traceID+"-00f067aa0ba902b7-01").
			Send(postTweet, apptest.Vars{"text": "hello"}).Header.Get("X-Request-Id")
		assert.Equal(t, trusted, id == "from-proxy")
		assert.Regexp(t, "^[0-9a-f]{32}$", ada.WithHeader("X-Request-Id", `a"b`).Send(whoAmI, nil).Header.Get("X-Request-Id"))

		line := server.await(`.*"request_id":"` + id + `".*`)
		logged := gjson.Get(line, "trace_id").String()
		assert.Equal(t, trusted, logged == traceID)
		server.stop(syscall.SIGTERM)
		assert.Subset(t, spans.names[logged],
			[]string{"/graphql", "barrier", "Mutation.createTweet", "SELECT sessions", "INSERT tweets"})
		if testenv.HasServices() {
			assert.Contains(t, spans.names[logged], "pipeline", "Redis")
		}
		assert.Len(t, spans.names, 2, "background work makes no traces")
	}
}

func TestLogsAndSpansHoldNoSecretAndNobodysText(t *testing.T) {
	t.Parallel()
	const text, password = "zebra crossing", "correct horse"
	sh, spans := newShell(t).on(apptest.NewSite(t).Store).traced()
	server := sh.with("PHAROS_PASSWORD_COST=10", "PHAROS_RATE_LIMIT=1000").start("serve", "--log-level=debug")
	anyone := server.client()
	const register = `mutation { register(input: {userName: "ada", email: "ada@example.org", password: "correct horse"}) { token } }`
	token := anyone.Do(register, nil).Get("register.token").String()
	ada := anyone.WithToken(token)

	anyone.Fails("CONFLICT", register, nil)
	anyone.Fails("UNAUTHENTICATED", `mutation { login(login: "ada", password: "correct horse?") { token } }`, nil)
	anyone.WithToken(token+"x").Fails("UNAUTHENTICATED", whoAmI, nil)
	ada.Fails("GRAPHQL_PARSE_FAILED", `{ "`+text, nil)
	ada.Request(http.MethodPost, "/graphql", []byte(`{"query": `+text))
	for _, transport := range apptest.Transports {
		stream := ada.Subscribe(transport, `subscription zebra { zebra: tweetAdded { content } }`, nil)
		ada.Do(postTweet, apptest.Vars{"text": text + " #zebra"})
		assert.Contains(t, stream.Next().Raw, text)
		stream.Close()
	}
	search := `query zebra { zebra: searchTweets(query: "zebra") { __typename }
		paginateTweets(filter: {hashtag: "zebra"}) { __typename } }`
	found := ada.Request(http.MethodGet, "/graphql?query="+url.QueryEscape(search), nil)
	assert.False(t, found.Get("errors").Exists(), found.Body)
	image := ada.Upload(apptest.PNG(t, 8, 8), text).Get("url").String()
	assert.Equal(t, http.StatusOK, ada.Fetch(image).Status)
	_, signature, signed := strings.Cut(image, "=")
	require.True(t, signed, image)
	assert.Contains(t, ada.Request(http.MethodGet, "/download", nil).Body, text)
	anyone.Request(http.MethodGet, "/reset-password?token=zebra", nil)

	log, code := server.stop(syscall.SIGTERM)
	assert.Zero(t, code, log)
	assert.Contains(t, log, `"path":"/image/`)
	assert.Contains(t, string(spans.raw), "Query.searchTweets")
	for _, private := range []string{"zebra", password, token, signature, "ada@example.org"} {
		assert.NotContains(t, log, private)
		assert.NotContains(t, string(spans.raw), private)
	}
	for line := range strings.Lines(log) {
		assert.True(t, gjson.Valid(line), line)
	}
}

func TestTheSDKsComplaintsAreLoggedWithoutTheSettings(t *testing.T) {
	t.Parallel()
	sh, _ := newShell(t).traced()
	log := sh.with("OTEL_EXPORTER_OTLP_PROTOCOL=grpc", "OTEL_EXPORTER_OTLP_HEADERS=Bearer zebra").fail("backup", "copy")
	assert.Contains(t, log, `"level":"WARN","msg":"OpenTelemetry: grpc is not a valid protocol`)
	assert.Contains(t, log, `"level":"ERROR","msg":"OpenTelemetry: parse headers"`)
	assert.NotContains(t, log, "zebra")
}
