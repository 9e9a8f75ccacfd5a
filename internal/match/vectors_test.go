package match

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/platform/embedding"
)

// A limit on tokens a minute refuses a long text while it still lets a short one by.
func TestATextIsLeftOutIfItIsRefusedButNotIfTheServiceIsBusy(t *testing.T) {
	for status, leftOut := range map[int]bool{http.StatusForbidden: true, http.StatusTooManyRequests: false} {
		service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			var question struct{ Input []string }
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&question))
			if slices.Contains(question.Input, "A long story") {
				w.Header().Set("Retry-After", "0")
				w.WriteHeader(status)
				return
			}
			_, _ = w.Write([]byte(`{"model":"m","data":[{"index":0,"embedding":[1]}]}`))
		}))
		t.Cleanup(service.Close)
		source, err := embedding.NewSource(embedding.Settings{URL: service.URL})
		require.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, source.Close()) })
		model, err := source.Model(t.Context())
		require.NoError(t, err)

		_, err = embedAccepted(t.Context(), model, []string{"A long story"})
		assert.Equal(t, leftOut, err == nil, "status %d: %v", status, err)
	}
}
