package embedding

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const content = "0123456789"

var smallRelease = release{"owner", "name", "revision", []pinnedFile{
	{"file", int64(len(content)), fmt.Sprintf("%x", sha256.Sum256([]byte(content)))},
}}

func serveContent(w http.ResponseWriter, r *http.Request) {
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

func hub(t *testing.T, handler http.HandlerFunc) (d *download, requests *atomic.Int32) {
	t.Helper()
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/owner/name/resolve/revision/file", r.URL.Path)
		requests.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	t.Setenv("HF_ENDPOINT", server.URL+"/")
	return newDownload(smallRelease, t.TempDir(), func(string) {}), requests
}

func assertWhole(t *testing.T, d *download) {
	t.Helper()
	found, err := os.ReadFile(filepath.Join(d.folder, "file"))
	require.NoError(t, err)
	assert.Equal(t, content, string(found))
	assert.NoFileExists(t, filepath.Join(d.folder, "file"+partSuffix))
}

func TestDownloadHappensOnceUnlessDamaged(t *testing.T) {
	d, requests := hub(t, serveContent)
	var starts sync.WaitGroup
	for range 5 {
		starts.Go(func() { assert.NoError(t, d.run(t.Context())) })
	}
	starts.Wait()
	require.NoError(t, d.run(t.Context()))
	assert.EqualValues(t, 1, requests.Load())

	require.NoError(t, os.WriteFile(filepath.Join(d.folder, "file"), []byte("012345678X"), 0o600))
	require.NoError(t, d.run(t.Context()))
	assertWhole(t, d)
}

func TestBrokenDownloadCarriesOn(t *testing.T) {
	for name, rest := range map[string]http.HandlerFunc{
		"with ranges":    serveContent,
		"without ranges": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) },
	} {
		t.Run(name, func(t *testing.T) {
			d, _ := hub(t, func(w http.ResponseWriter, r *http.Request) {
				if r.Header.Get("Range") == "bytes=4-" {
					rest(w, r)
					return
				}
				_, _ = io.WriteString(w, content[:4])
			})
			var stage string
			d.report = func(s string) { stage = s }
			assert.ErrorContains(t, d.run(t.Context()), "broke off")
			assert.Contains(t, stage, ": 40%")
			require.NoError(t, d.run(t.Context()))
			assert.Contains(t, stage, ": 100%")
			assertWhole(t, d)
		})
	}
}

func TestDownloadFaults(t *testing.T) {
	const stalled = "nothing arrived"
	for want, handler := range map[string]http.HandlerFunc{
		"404 Not Found": http.NotFound,
		"SHA-256":       func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Please sign in</html>") },
		stalled: func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		},
	} {
		t.Run(want, func(t *testing.T) {
			d, _ := hub(t, handler)
			if want == stalled {
				d.patience = 20 * time.Millisecond
			}
			err := d.run(t.Context())
			assert.ErrorContains(t, err, want)
			assert.Equal(t, causeDownload, Cause(err))
			assert.NoFileExists(t, filepath.Join(d.folder, "file"))
		})
	}
}

func TestCloseStopsADownload(t *testing.T) {
	asked := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(asked)
		<-r.Context().Done()
	}))
	defer server.Close()
	t.Setenv("HF_ENDPOINT", server.URL)
	source, err := NewSource(Settings{Downloads: t.TempDir()})
	require.NoError(t, err)
	var closing sync.WaitGroup
	closing.Go(func() {
		<-asked
		assert.NoError(t, source.Close())
	})
	_, err = source.Model(t.Context())
	assert.ErrorIs(t, err, errClosed)
	closing.Wait()
}
