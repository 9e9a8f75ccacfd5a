package gqlhttp_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/graph/gqlhttp"
	"github.com/pharos-server/pharos/internal/fault"
)

func TestAcceptChoosesTheMediaType(t *testing.T) {
	for accept, want := range map[string]string{
		"":                                       plainJSON,
		"*/*":                                    plainJSON,
		"text/html":                              plainJSON,
		plainJSON:                                plainJSON,
		graphQLJSON:                              graphQLJSON,
		graphQLJSON + ";q=0":                     plainJSON,
		graphQLJSON + "," + plainJSON + ";q=0.9": graphQLJSON,
		plainJSON + ", " + graphQLJSON:           graphQLJSON,
		graphQLJSON + "; charset=utf-8; q=0.5, " + plainJSON: plainJSON,
	} {
		w := newServer().do(with(post(helloBody), "Accept", accept))
		assert.Equal(t, want+"; charset=utf-8", w.Header().Get("Content-Type"), accept)
	}
}

func TestTheStatusOfAnInvalidOperationDependsOnTheMediaType(t *testing.T) {
	for body, code := range map[string]string{
		`{"query":"{"}`:                           "GRAPHQL_PARSE_FAILED",
		`{"query":"{missing}"}`:                   "GRAPHQL_VALIDATION_FAILED",
		`{"query":"{hello}","operationName":"A"}`: "GRAPHQL_VALIDATION_FAILED",
		`{"query":"query($v: Any!) {echo(value: $v)}","variables":{"v":null}}`: "GRAPHQL_VALIDATION_FAILED",
	} {
		for accept, status := range map[string]int{plainJSON: 200, graphQLJSON: 400} {
			w := newServer().do(with(post(body), "Accept", accept))
			assert.Equal(t, status, w.Code, body)
			assert.Equal(t, code, requestError(t, w.Body.Bytes()).Extensions["code"], body)
		}
	}
}

func TestErrorsAndExtensionsComeBesideData(t *testing.T) {
	w := newServer().do(with(get("query", "{hello fail extend(encodable: true)}"), "Accept", graphQLJSON))
	assert.Equal(t, http.StatusOK, w.Code)
	assert.JSONEq(t, `{
		"data": {"hello": "world", "fail": null, "extend": null},
		"errors": [{"message": "it failed", "extensions": {"code": "INTERNAL"}}],
		"extensions": {"extended": "yes"}
	}`, w.Body.String())
}

func TestDataIsWrittenAsItIs(t *testing.T) {
	const data = `{ "b": "<&>",  "a": 1.0 }`
	s := &server{handler: cannedHandler(data)}
	assert.Equal(t, `{"data":`+data+`}`, s.do(post(helloBody)).Body.String())
}

func TestGETRunsNoMutation(t *testing.T) {
	const query = "query Read {hello} mutation Write {count}"
	s := newServer()
	assert.Equal(t, helloAnswer, s.do(get("query", query, "operationName", "Read")).Body.String())

	w := s.do(get("query", query, "operationName", "Write"))
	assert.Equal(t, http.StatusMethodNotAllowed, w.Code)
	assert.Equal(t, "POST", w.Header().Get("Allow"))
	assert.Zero(t, s.count)
}

func TestASubscriptionIsRefused(t *testing.T) {
	w := newServer().do(post(`{"query":"subscription {tick}"}`))
	assert.Equal(t, http.StatusBadRequest, w.Code)
	assert.Contains(t, requestError(t, w.Body.Bytes()).Message, "subscription")
}

func TestDeferredFieldsComeInTheOneAnswer(t *testing.T) {
	const query = `{ ... @defer { hello } self { ...F @defer(label: "f") } ... @defer @skip(if: true) { fail } }
		fragment F on Query { self { ... @defer { caller } } }`
	s := newServer()
	for range 2 { // The second comes from the cache.
		assert.JSONEq(t, `{"data":{"hello":"world","self":{"self":{"caller":"ada"}}}}`,
			s.do(get("query", query)).Body.String())
	}
}

func TestABatchRunsInOrder(t *testing.T) {
	var want []string
	for i := range 20 {
		want = append(want, fmt.Sprintf(`{"data":{"count":%d}}`, i+1))
	}
	s := newServer()
	w := s.do(post(batchOf(20, `{"query":"mutation {count}"}`)))
	assert.Equal(t, "["+strings.Join(want, ",")+"]", w.Body.String())
	assertPrivate(t, w)

	assert.Equal(t, "["+helloAnswer+"]", s.do(post(batchOf(1, helloBody))).Body.String())
	assert.Equal(t, []int{20, 1}, s.admitted)
}

func TestOperationsInABatchFailAlone(t *testing.T) {
	captureLog(t)
	s := newServer()
	w := s.do(with(post(`[{"query":"{"}, {"query":"{crash}"}, {"query":"{hello}"}, {"query":"{hangUp}"},
		{"query":"mutation {count}"}]`), "Accept", graphQLJSON))

	var answers []json.RawMessage
	require.NoError(t, json.Unmarshal(w.Body.Bytes(), &answers))
	require.Len(t, answers, 5)
	assert.Equal(t, http.StatusOK, w.Code)
	assert.JSONEq(t, helloAnswer, string(answers[2]))
	for i, code := range map[int]string{0: "GRAPHQL_PARSE_FAILED", 1: "INTERNAL", 3: "UNAVAILABLE", 4: "UNAVAILABLE"} {
		assert.Equal(t, code, requestError(t, answers[i]).Extensions["code"])
	}
	assert.Zero(t, s.count, "nothing runs once the context has ended")
}

func TestAdmitRefusesBeforeAnythingElse(t *testing.T) {
	secret := errors.New("secret")
	for name, c := range map[string]struct {
		refusal       error
		status        int
		header, value string
		want          string
		logged        bool
	}{
		"unauthenticated": {
			fmt.Errorf("secret: %w", fault.Unauthenticated("sign in")), 401, "WWW-Authenticate", "Bearer",
			`{"message":"sign in","extensions":{"code":"UNAUTHENTICATED"}}`, false,
		},
		"forbidden": {
			fault.Forbidden("no"), 403, "Retry-After", "", `{"message":"no","extensions":{"code":"FORBIDDEN"}}`, false,
		},
		"rate-limited": {
			fault.RateLimited(1200*time.Millisecond, "wait"), 429, "Retry-After", "2",
			`{"message":"wait","extensions":{"code":"RATE_LIMITED","retryAfter":2}}`, false,
		},
		"unavailable": {
			&fault.Error{Code: fault.CodeUnavailable, Message: "later", Cause: secret}, 503, "Retry-After", "1",
			`{"message":"later","extensions":{"code":"UNAVAILABLE"}}`, true,
		},
		"anything else": {
			secret, 500, "Retry-After", "",
			`{"message":"internal server error","extensions":{"code":"INTERNAL"}}`, true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			log := captureLog(t)
			for _, body := range []string{`{"query":"mutation {count}"}`, batchOf(2, helloBody), "malformed"} {
				s := newServer()
				s.refusal = c.refusal
				w := s.do(post(body))
				assert.Equal(t, c.status, w.Code)
				assert.Equal(t, c.value, w.Header().Get(c.header))
				assert.JSONEq(t, `{"errors":[`+c.want+`]}`, w.Body.String())
				assert.Zero(t, s.count)
			}
			assert.Equal(t, c.logged, strings.Contains(log.String(), "secret"))
		})
	}
}

func TestAnEndedContextIsUnavailable(t *testing.T) {
	w := newServer().do(get("query", "{hangUp}"))
	assert.Equal(t, http.StatusServiceUnavailable, w.Code)
	assert.Equal(t, "1", w.Header().Get("Retry-After"))
	assert.Equal(t, "UNAVAILABLE", requestError(t, w.Body.Bytes()).Extensions["code"])
}

func TestInternalFailuresAreLoggedAndNotSent(t *testing.T) {
	for query, cause := range map[string]string{"{crash}": "secret", "{extend(encodable: false)}": "chan int"} {
		log := captureLog(t)
		w := newServer().do(get("query", query))
		assert.Equal(t, http.StatusInternalServerError, w.Code)
		assert.Equal(t, "internal server error", requestError(t, w.Body.Bytes()).Message)
		assert.Contains(t, log.String(), cause)
	}
}

func TestPersistedQueries(t *testing.T) {
	persisted := func(query string) string {
		return fmt.Sprintf(`{"persistedQuery":{"version":1,"sha256Hash":"%x"}}`, sha256.Sum256([]byte(query)))
	}
	register := func(query, extensions string) *http.Request {
		return post(`{"query":"` + query + `","extensions":` + extensions + `}`)
	}
	hello := persisted("{hello}")
	byHash := func() []*http.Request {
		return []*http.Request{get("extensions", hello), post(`{"extensions":` + hello + `}`)}
	}
	s := newServer()

	for _, r := range byHash() {
		w := s.do(with(r, "Accept", graphQLJSON))
		err := requestError(t, w.Body.Bytes())
		assert.Equal(t, http.StatusOK, w.Code)
		assert.Equal(t, "PersistedQueryNotFound", err.Message)
		assert.Equal(t, "PERSISTED_QUERY_NOT_FOUND", err.Extensions["code"])
	}

	mismatch := requestError(t, s.do(register("{caller}", hello)).Body.Bytes())
	assert.Equal(t, map[string]any{"code": "BAD_USER_INPUT", "field": "extensions"}, mismatch.Extensions)

	assert.Equal(t, helloAnswer, s.do(register("{hello}", hello)).Body.String())
	for _, r := range byHash() {
		assert.Equal(t, helloAnswer, s.do(r).Body.String())
	}

	s.do(register("mutation {count}", persisted("mutation {count}")))
	assert.Equal(t, http.StatusMethodNotAllowed, s.do(get("extensions", persisted("mutation {count}"))).Code)
	assert.Equal(t, 1, s.count)
}

func TestExtensions(t *testing.T) {
	assert.Equal(t, map[string]any{"code": "NOT_FOUND", "field": "id"},
		gqlhttp.Extensions(fault.As(fault.NotFound("id", "no such tweet"))))
	for wait, seconds := range map[time.Duration]int{1: 1, time.Second: 1, time.Second + 1: 2, time.Minute: 60} {
		assert.Equal(t, map[string]any{"code": "RATE_LIMITED", "retryAfter": seconds},
			gqlhttp.Extensions(fault.As(fault.RateLimited(wait, "wait"))))
	}
}

// BenchmarkRequest measures the transport and gqlgen's set-up, around an 8 KB answer that costs nothing to make.
func BenchmarkRequest(b *testing.B) {
	handler := cannedHandler(`{"echo":"` + strings.Repeat("x", 8<<10) + `"}`)
	body := `{"operationName":"Page","variables":{"v":20},"query":"query Page($v: Any) {echo(value: $v)` +
		strings.Repeat(`\n  hello`, 30) + `}"}`
	reader := strings.NewReader("")
	r := with(post(body), "Accept", graphQLJSON+","+plainJSON+";q=0.9")
	r.Body = io.NopCloser(reader)
	w := discard{}

	b.ReportAllocs()
	for b.Loop() {
		reader.Reset(body)
		handler.ServeHTTP(w, r)
	}
}

type discard http.Header

func (d discard) Header() http.Header       { return http.Header(d) }
func (discard) Write(p []byte) (int, error) { return len(p), nil }
func (discard) WriteHeader(int)             {}

// cannedHandler answers every valid operation with data.
func cannedHandler(data string) http.Handler {
	exec := executor.New(&server{})
	exec.SetQueryCache(graphql.MapCache[*ast.QueryDocument]{})
	response := &graphql.Response{Data: []byte(data)}
	exec.AroundOperations(func(context.Context, graphql.OperationHandler) graphql.ResponseHandler {
		return graphql.OneShot(response)
	})
	return gqlhttp.New(exec, func(r *http.Request, _ int) (context.Context, error) { return r.Context(), nil })
}

func captureLog(t *testing.T) *bytes.Buffer {
	var log bytes.Buffer
	previous := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, nil)))
	t.Cleanup(func() { slog.SetDefault(previous) })
	return &log
}
