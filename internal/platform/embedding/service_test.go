package embedding

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testKey = "secret-key"

// answerWithLengths marks each vector with its text's length, so that a test can tell what was sent and where it went.
// It lists them backwards, as a service may.
func answerWithLengths(w http.ResponseWriter, q question) {
	var items []string
	for i, text := range slices.Backward(q.Input) {
		items = append(items, fmt.Sprintf(`{"index":%d,"embedding":[%d,1]}`, i, len(text)))
	}
	_, _ = fmt.Fprintf(w, `{"model":"reported","data":[%s]}`, strings.Join(items, ","))
}

func lengths(vectors [][]float32) (found []int) {
	for _, vector := range vectors {
		found = append(found, int(math.Round(float64(vector[0]/vector[1]))))
	}
	return found
}

// standIn loads a model from a service that answers the probe, and leaves every other request to handle.
func standIn(t *testing.T, name string, handle func(http.ResponseWriter, question)) *model {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var q question
		assert.NoError(t, json.NewDecoder(r.Body).Decode(&q))
		assert.Equal(t, "Bearer "+testKey, r.Header.Get("Authorization"))
		assert.Equal(t, name, q.Model)
		if q.Input[0] == probe {
			answerWithLengths(w, q)
			return
		}
		handle(w, q)
	}))
	t.Cleanup(server.Close)
	s, err := newService(Settings{URL: server.URL + "?token=" + testKey, Model: name, Key: testKey})
	require.NoError(t, err)
	s.client.RetryWaitMax = 0
	m, err := s.load(t.Context(), func(string) {})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, m.close()) })
	return m
}

func TestEndpoint(t *testing.T) {
	for typed, want := range map[string]string{
		"http://host:80":                   "http://host:80/v1/embeddings",
		" http://host/ ":                   "http://host/v1/embeddings",
		"https://host/api/v1/":             "https://host/api/v1/embeddings",
		"http://host/v1/embeddings/":       "http://host/v1/embeddings",
		"http://host/other/embeddings?v=1": "http://host/other/embeddings?v=1",
	} {
		endpoint, err := endpointOf(typed)
		require.NoError(t, err)
		assert.Equal(t, want, endpoint.String())
	}
}

func TestServiceName(t *testing.T) {
	assert.Equal(t, "reported", standIn(t, "", nil).Name())
	assert.Equal(t, "configured", standIn(t, "configured", nil).Name())
}

func TestServiceGetsBatchesAndKeepsOrder(t *testing.T) {
	m := standIn(t, "", func(w http.ResponseWriter, q question) {
		assert.LessOrEqual(t, len(q.Input), batchTexts)
		assert.LessOrEqual(t, len(strings.Join(q.Input, "")), batchBytes)
		answerWithLengths(w, q)
	})
	texts, want := []string{" \n", strings.Repeat("字", 20_000)}, []int{len(blank), 3 * maxCharacters}
	for length := 1000; length > 0; length -= 10 {
		texts, want = append(texts, strings.Repeat("a", length)), append(want, length)
	}
	vectors, err := m.Embed(t.Context(), texts)
	require.NoError(t, err)
	assert.Equal(t, want, lengths(vectors))
}

func TestServiceIsRetried(t *testing.T) {
	var requests atomic.Int32
	m := standIn(t, "", func(w http.ResponseWriter, q question) {
		if try := requests.Add(1); try <= retries {
			w.Header().Set("Retry-After", "86400")
			w.WriteHeader([]int{429, 500, 503}[try-1])
			return
		}
		answerWithLengths(w, q)
	})
	vectors, err := m.Embed(t.Context(), []string{"whole"})
	require.NoError(t, err)
	assert.Equal(t, []int{5}, lengths(vectors))
}

func TestRefusedTextIsShortenedAlone(t *testing.T) {
	for _, r := range []refusal{{400, ""}, {413, ""}, {422, ""}, {500, "input is too large to process"}, {500, "oops"}} {
		m := standIn(t, "", func(w http.ResponseWriter, q question) {
			if slices.ContainsFunc(q.Input, func(text string) bool { return len(text) > 100 }) {
				http.Error(w, r.complaint, r.status)
				return
			}
			answerWithLengths(w, q)
		})
		vectors, err := m.Embed(t.Context(), []string{"a", strings.Repeat("b", 300), strings.Repeat("c", 100)})
		require.NoError(t, err, r)
		assert.Equal(t, []int{1, 75, 100}, lengths(vectors), r)
	}
}

func TestServiceFaults(t *testing.T) {
	second := func(item string) string {
		return `{"model":"reported","data":[{"index":0,"embedding":[1,2]}` + item + `]}`
	}
	for name, c := range map[string]struct {
		status      int
		body, cause string
	}{
		"bad key":        {401, "wrong key " + testKey, "refused this server's key"},
		"refuses all":    {400, "", "refused the request"},
		"redirect":       {307, "", "refused the request"},
		"overloaded":     {429, "", "overloaded"},
		"down":           {503, "", "service failed"},
		"not JSON":       {200, "<html>", causeAnswer},
		"too big":        {200, second(`,{"index":1,"embedding":[1,2]}`) + strings.Repeat(" ", maxAnswerBytes), causeAnswer},
		"too few":        {200, second(""), causeAnswer},
		"index repeated": {200, second(`,{"index":0,"embedding":[1,2]}`), causeAnswer},
		"index outside":  {200, second(`,{"index":2,"embedding":[1,2]}`), causeAnswer},
		"NaN":            {200, second(`,{"index":1,"embedding":[1,NaN]}`), causeAnswer},
		"null":           {200, second(`,{"index":1,"embedding":[1,null]}`), causeAnswer},
		"zero":           {200, second(`,{"index":1,"embedding":[0,0]}`), "unusable vector"},
		"other width":    {200, second(`,{"index":1,"embedding":[1,2,3]}`), causeChanged},
		"other model":    {200, strings.Replace(second(`,{"index":1,"embedding":[1,2]}`), "reported", "new", 1), causeChanged},
	} {
		t.Run(name, func(t *testing.T) {
			m := standIn(t, "", func(w http.ResponseWriter, _ question) {
				w.Header().Set("Location", "/elsewhere")
				w.WriteHeader(c.status)
				_, _ = io.WriteString(w, c.body)
			})
			_, err := m.Embed(t.Context(), []string{"one", "two"})
			require.Error(t, err)
			assert.Contains(t, Cause(err), c.cause)
			assert.NotContains(t, Cause(err), "127.0.0.1")
			assert.NotContains(t, err.Error(), testKey)
		})
	}
}

func TestAnErrorNeverQuotesTheTexts(t *testing.T) {
	m := standIn(t, "", func(w http.ResponseWriter, q question) {
		http.Error(w, fmt.Sprint("flagged: ", q.Input), http.StatusForbidden)
	})
	_, err := m.Embed(t.Context(), []string{"zebra"})
	require.ErrorContains(t, err, "status 403")
	assert.NotContains(t, err.Error(), "zebra")
}

func TestSilentService(t *testing.T) {
	m := standIn(t, "", func(http.ResponseWriter, question) { <-t.Context().Done() })
	m.engine.(*service).client.HTTPClient.Timeout = 10 * time.Millisecond
	_, err := m.Embed(t.Context(), []string{"one"})
	assert.Equal(t, "the embedding service did not answer in time", Cause(err))
	assert.NotContains(t, err.Error(), testKey)
}

func TestServiceThatHangsUp(t *testing.T) {
	m := standIn(t, "", func(http.ResponseWriter, question) { panic(http.ErrAbortHandler) })
	_, err := m.Embed(t.Context(), []string{"one"})
	assert.Equal(t, "the embedding service cannot be reached", Cause(err))
}
