// Package testenv gives tests and benchmarks what lies outside the repository: public data, MySQL and Redis.
// A test that asks for something absent is skipped, with the reason.
package testenv

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

const dataVariable = "PHAROS_TEST_DATA"

// SharedData returns the path of name in the folder of public test data, which is $PHAROS_TEST_DATA or else
// ../shared/data from the repository's root. It skips the test if there is no such file.
func SharedData(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv(dataVariable)
	if folder == "" {
		folder = filepath.Join(repositoryRoot(t), "..", "shared", "data")
	}
	path := filepath.Join(folder, name)
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("needs the public test data, and %s is absent; set %s to its folder", path, dataVariable)
	}
	require.NoError(t, err)
	return path
}

func repositoryRoot(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		require.NotEqual(t, dir, parent, "no go.mod above the working directory; set %s", dataVariable)
		dir = parent
	}
}
