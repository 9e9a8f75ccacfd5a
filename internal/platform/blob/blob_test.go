package blob

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

const key = "0194f3a2-7c1e-7000-8000-5d2f1b6c9e10/full"

func newStore(t *testing.T, s3URL, dataDir string) Store {
	t.Helper()
	store, err := New(s3URL, dataDir)
	require.NoError(t, err)
	return store
}

// onEachStore runs a part of the contract on an empty store of each kind.
func onEachStore(t *testing.T, test func(*testing.T, Store)) {
	t.Run("files", func(t *testing.T) { test(t, newStore(t, "", t.TempDir())) })
	t.Run("s3", func(t *testing.T) { test(t, newStore(t, testenv.MinIO(t), "")) })
}

func put(t *testing.T, store Store, key, value string) {
	t.Helper()
	assert.NoError(t, store.Put(t.Context(), key, []byte(value), "image/png"))
}

func get(t *testing.T, store Store, key string) string {
	t.Helper()
	stream, err := store.Open(t.Context(), key)
	require.NoError(t, err)
	defer stream.Close()
	value, err := io.ReadAll(stream)
	require.NoError(t, err)
	return string(value)
}

func TestPutReplaceAndDelete(t *testing.T) {
	onEachStore(t, func(t *testing.T, store Store) {
		assertAbsent := func() {
			_, err := store.Open(t.Context(), key)
			assert.ErrorIs(t, err, ErrNotFound)
			assert.NoError(t, store.Delete(t.Context(), key))
		}
		assertAbsent()
		put(t, store, key+"er", "neighbour")
		for _, value := range []string{"first", "2nd", ""} {
			put(t, store, key, value)
			assert.Equal(t, value, get(t, store, key))
		}
		require.NoError(t, store.Delete(t.Context(), key))
		assertAbsent()
		assert.Equal(t, "neighbour", get(t, store, key+"er"))
	})
}

func TestStreamsSuitServeContent(t *testing.T) {
	onEachStore(t, func(t *testing.T, store Store) {
		put(t, store, key, "0123456789")
		for ranges, want := range map[string][]string{
			"":              {"0123456789"},
			"bytes=3-5":     {"345"},
			"bytes=-2":      {"89"},
			"bytes=7-8,0-1": {"\n78\r", "\n01\r"},
		} {
			stream, err := store.Open(t.Context(), key)
			require.NoError(t, err)
			request, response := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
			request.Header.Set("Range", ranges)
			http.ServeContent(response, request, "", time.Time{}, stream)
			assert.NoError(t, stream.Close())
			assert.Equal(t, strconv.Itoa(response.Body.Len()), response.Header().Get("Content-Length"), ranges)
			for _, part := range want {
				assert.Contains(t, response.Body.String(), part, ranges)
			}
		}
	})
}

func TestSimultaneousFirstWritesStayWhole(t *testing.T) {
	onEachStore(t, func(t *testing.T, store Store) {
		const size = 50_000
		var writers sync.WaitGroup
		for letter := range byte(6) {
			writers.Go(func() {
				put(t, store, key, string(bytes.Repeat([]byte{letter}, size)))
			})
		}
		writers.Wait()
		value := []byte(get(t, store, key))
		assert.Equal(t, size, bytes.Count(value, value[:1]))
	})
}

func TestInvalidKeysAreRefused(t *testing.T) {
	onEachStore(t, func(t *testing.T, store Store) {
		for _, bad := range []string{"", "..", "../a", "/a", "a/", "a//b", "a/../b", `a\b`, "a+b", "a~", "a*"} {
			assert.ErrorContains(t, store.Put(t.Context(), bad, nil, ""), "invalid key")
			assert.ErrorContains(t, store.Delete(t.Context(), bad), "invalid key")
			_, err := store.Open(t.Context(), bad)
			assert.ErrorContains(t, err, "invalid key")
		}
	})
}
