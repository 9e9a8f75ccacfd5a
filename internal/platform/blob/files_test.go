package blob

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFilesArePrivateAndLeaveNothingBehind(t *testing.T) {
	dataDir := t.TempDir()
	store := newStore(t, "", dataDir)
	put(t, store, key, "value")
	files, err := filepath.Glob(filepath.Join(dataDir, "images", "*", "*"))
	require.NoError(t, err)
	require.Len(t, files, 1)

	for path := files[0]; path != dataDir; path = filepath.Dir(path) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Zero(t, info.Mode().Perm()&0o077, path)
	}

	require.NoError(t, os.WriteFile(files[0]+draftMark+"CRASHED", nil, privateFile))
	require.NoError(t, store.Delete(t.Context(), key))
	left, err := os.ReadDir(filepath.Join(dataDir, "images"))
	require.NoError(t, err)
	assert.Empty(t, left)
}
