package gqlhttp_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/graph/gqlhttp"
)

func TestEveryFormOfARequestGetsTheSameAnswer(t *testing.T) {
	const two = "query A {caller} query B {hello}"
	for name, r := range map[string]*http.Request{
		"POST":              post(helloBody),
		"GET":               get("query", "{hello}"),
		"charset":           with(post(helloBody), "Content-Type", `Application/JSON; charset="UTF-8"`),
		"byte order mark":   post("\uFEFF" + helloBody),
		"white space":       post("\r\n\t " + helloBody + "\n"),
		"null parameters":   post(`{"query":"{hello}","operationName":null,"variables":null,"extensions":null}`),
		"object parameters": post(`{"query":"{hello}","variables":{},"extensions":{"a":1},"unknown":true}`),
		"empty parameters":  get("query", "{hello}", "operationName", "", "variables", "", "extensions", "null"),
		"named by POST":     post(`{"query":"` + two + `","operationName":"B"}`),
		"named by GET":      get("query", two, "operationName", "B"),
		"largest body":      post(helloBody + strings.Repeat(" ", 1<<20-len(helloBody))),
		"longest URL":       getRaw("query={hello}" + strings.Repeat("+", 1<<20-len("query={hello}"))),
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer()
			w := s.do(r)
			assert.Equal(t, http.StatusOK, w.Code)
			assert.Equal(t, helloAnswer, w.Body.String())
			assert.Equal(t, []int{1}, s.admitted)
			assertPrivate(t, w)
		})
	}
}

func TestVariablesArriveUnchanged(t *testing.T) {
	const query = "query($v: Any) {echo(value: $v)}"
	for value, want := range map[string]string{
		`9007199254740993`: "json.Number 9007199254740993",
		`"台北 🏃"`:           "string 台北 🏃",
	} {
		variables := `{"v":` + value + `}`
		for _, r := range []*http.Request{
			post(`{"query":"` + query + `","variables":` + variables + `}`),
			get("query", query, "variables", variables),
		} {
			assert.JSONEq(t, `{"data":{"echo":"`+want+`"}}`, newServer().do(r).Body.String())
		}
	}
}

func TestMalformedRequestsAreRefusedAndCounted(t *testing.T) {
	typed := func(contentType string) *http.Request { return with(post(helloBody), "Content-Type", contentType) }
	broken := post("")
	broken.Body = io.NopCloser(iotest.ErrReader(io.ErrUnexpectedEOF))
	deep := strings.Repeat("[", 400_000) + strings.Repeat("]", 400_000)

	for name, c := range map[string]struct {
		request        *http.Request
		status         int
		field, message string
	}{
		"PUT":             {httptest.NewRequest(http.MethodPut, "/", nil), 405, "method", "GET or POST"},
		"no content type": {typed(""), 415, "Content-Type", "application/json"},
		"plain text":      {typed("text/plain; application/json"), 415, "Content-Type", "application/json"},
		"form":            {typed("application/x-www-form-urlencoded"), 415, "Content-Type", "application/json"},
		"multipart":       {typed("multipart/form-data; boundary=x"), 400, "Authorization", "Apollo-Require-Preflight"},
		"UTF-16":          {typed("application/json; charset=utf-16"), 415, "Content-Type", "UTF-8"},
		"gzip":            {with(post(""), "Content-Encoding", "gzip"), 415, "Content-Encoding", "uncompressed"},
		"broken body":     {broken, 400, "body", "in full"},
		"empty body":      {post(" "), 400, "body", "empty"},
		"cut short":       {post(`{"query`), 400, "body", "not valid JSON"},
		"trailing text":   {post(helloBody + "x"), 400, "body", "not valid JSON"},
		"two objects":     {post(helloBody + helloBody), 400, "body", "not valid JSON"},
		"not an object":   {post(`"{hello}"`), 400, "body", "must be a JSON object"},
		"null":            {post(`null`), 400, "query", "no query"},
		"misspelt query":  {post(`{"qeury":"{hello}"}`), 400, "query", "no query"},
		"bad UTF-8":       {post("{\"query\":\"{hello} #\xff\"}"), 400, "body", "UTF-8"},
		"deep JSON":       {post(`{"query":"{hello}","variables":{"v":` + deep + `}}`), 400, "body", "depth"},
		"empty batch":     {post(`[ ]`), 400, "body", "batch is empty"},
		"long batch":      {post(batchOf(21, helloBody)), 400, "body", "at most 20 operations"},
		"cut batch":       {post(`[` + helloBody), 400, "body", "not valid JSON"},
		"null in a batch": {post(`[` + helloBody + `,null]`), 400, "query", "operation 2 of the batch"},
		"nested batch":    {post(`[[` + helloBody + `]]`), 400, "body", "must be a JSON object"},
		"bare GET":        {get(), 400, "query", "no query"},
		"bad escape":      {getRaw("query=%zz"), 400, "query", "malformed"},
		"bad UTF-8 URL":   {get("query", "{hello}", "variables", "{\"v\":\"\xff\"}"), 400, "variables", "UTF-8"},
		"cut variables":   {get("query", "{hello}", "variables", "{"), 400, "variables", "not valid JSON"},
		"more variables":  {get("query", "{hello}", "variables", "{}}"), 400, "variables", "more after"},
		"long URL":        {getRaw(strings.Repeat("x", 1<<20+1)), 414, "query", "1048576 bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newServer()
			w := s.do(c.request)
			err := requestError(t, w.Body.Bytes())
			assert.Equal(t, c.status, w.Code)
			assert.Contains(t, err.Message, c.message)
			assert.Equal(t, map[string]any{"code": "BAD_USER_INPUT", "field": c.field}, err.Extensions)
			assert.Equal(t, []int{1}, s.admitted)
			assertPrivate(t, w)
		})
	}
}

func TestParametersOfTheWrongTypeAreNamed(t *testing.T) {
	for name, values := range map[string][]any{
		"query":         {map[string]any{}, 0, false, []any{}},
		"operationName": {map[string]any{}, 0, false, []any{}},
		"variables":     {"{}", 0, false, []any{}},
		"extensions":    {"{}", 0, false, []any{}},
	} {
		for _, value := range values {
			params := map[string]any{"query": "{hello}"}
			params[name] = value
			body, err := json.Marshal(params)
			require.NoError(t, err)

			w := newServer().do(post(string(body)))
			assert.Equal(t, http.StatusBadRequest, w.Code, "%s", body)
			assert.Contains(t, requestError(t, w.Body.Bytes()).Message, name+" must be a")
		}
	}
}

func TestALargeBodyIsRefusedWithoutReadingTheRest(t *testing.T) {
	const size = 3 << 20
	for declared, mayRead := range map[int64]int{size: 0, -1: gqlhttp.MaxRequestBytes + 1} {
		body := strings.NewReader(strings.Repeat(" ", size))
		r := post("")
		r.Body, r.ContentLength = io.NopCloser(body), declared

		w := newServer().do(r)
		err := requestError(t, w.Body.Bytes())
		assert.Equal(t, http.StatusRequestEntityTooLarge, w.Code)
		assert.Equal(t, "BAD_USER_INPUT", err.Extensions["code"])
		assert.Contains(t, err.Message, "1048576 bytes")
		assert.Equal(t, "close", w.Header().Get("Connection"))
		assert.Equal(t, mayRead, size-body.Len())
	}
}

func FuzzAnyBodyGetsJSON(f *testing.F) {
	f.Add(`{"query":"query($v: Any) {echo(value: $v)}","variables":{"v":[1]}}`)
	f.Add(`[{"query":"{...@defer{hello}}"},{"extensions":{"persistedQuery":{"version":1}}}]`)
	f.Fuzz(func(t *testing.T, body string) {
		s := newServer()
		w := s.do(post(body))
		require.True(t, json.Valid(w.Body.Bytes()), w.Body.String())
		require.Len(t, s.admitted, 1)
	})
}

func assertPrivate(t *testing.T, w *httptest.ResponseRecorder) {
	t.Helper()
	assert.Equal(t, "private, no-store", w.Header().Get("Cache-Control"))
	assert.Equal(t, "nosniff", w.Header().Get("X-Content-Type-Options"))
}
