package testenv

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/pharos-server/pharos/internal/platform/embedding"
)

const requireModelVariable, skipModelVariable = "PHAROS_TEST_REQUIRE_MODEL", "PHAROS_TEST_SKIP_MODEL"

var downloadModel = sync.OnceValues(func() (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(cache, "pharos", "models")
	return folder, embedding.Download(context.Background(), folder)
})

// Model returns the folder for [embedding.Settings.Downloads] that all tests share, with the default model in it.
// If that cannot be downloaded it skips the test, or fails it if $PHAROS_TEST_REQUIRE_MODEL is 1.
func Model(t testing.TB) string {
	t.Helper()
	if os.Getenv(skipModelVariable) == "1" {
		t.Skipf("needs the embedding model, and %s is set", skipModelVariable)
	}
	folder, err := downloadModel()
	if err != nil && os.Getenv(requireModelVariable) == "1" {
		t.Fatalf("needs the embedding model, and %s is set: %v", requireModelVariable, err)
	}
	if err != nil {
		t.Skipf("needs the embedding model (set %s=1 to fail instead): %v", requireModelVariable, err)
	}
	return folder
}
