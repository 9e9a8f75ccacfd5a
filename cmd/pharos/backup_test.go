//go:build unix

package main

import (
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

func TestBackupAndRestoreOverwriteNothing(t *testing.T) {
	t.Parallel()
	site := apptest.NewSite(t)
	node := site.Start(t)
	node.Import(people, tweets)
	ben := node.As(2)
	avatar := ben.Do(`mutation($id: ID) { setAvatar(imageId: $id) { avatar { id url } } }`,
		apptest.Vars{"id": ben.Upload(apptest.PNG(t, 4, 3), "").Get("id").Str}).Get("setAvatar.avatar")
	sh := newShell(t)
	assert.Contains(t, sh.fail("backup", "copy"), "there is no data in")
	live := sh.on(site.Store).with("PHAROS_S3_URL=" + site.Store.S3URL)

	live.run("backup", "copy")
	live.run("backup", "--no-images", "rows alone")
	info, err := os.Stat(filepath.Join(sh.dir, "copy"))
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o600), info.Mode())
	assert.Contains(t, live.fail("backup", "copy"), "copy exists already")
	assert.Contains(t, live.fail("restore", "copy"), "is not empty")

	second := apptest.NewSite(t)
	spare := sh.on(second.Store).with("PHAROS_S3_URL=" + second.Store.S3URL)
	assert.Contains(t, spare.reading(people).fail("restore", "-"), "not a Pharos backup")
	assert.Contains(t, spare.reading(live.run("backup", "-")).run("restore", "-"), "and 2 image files restored")
	restored := second.Start(t)
	assert.JSONEq(t, `["For Ben #news","Public #news"]`, news(ben.On(restored)))
	assert.Equal(t, http.StatusOK, restored.Fetch(avatar.Get("url").Str).Status)

	// The database is lost, and the images are not.
	node.Stop()
	third := apptest.NewSite(t)
	third.Store.S3URL = site.Store.S3URL
	if site.Store.S3URL == "" {
		require.NoError(t, os.Rename(filepath.Join(site.Store.DataDir, "images"), filepath.Join(third.Store.DataDir, "images")))
	}
	again := sh.on(third.Store).with("PHAROS_S3_URL=" + third.Store.S3URL)
	assert.Contains(t, again.fail("restore", "copy"), "--reuse-images")
	assert.Contains(t, again.fail("restore", "rows alone"), "--reuse-images")
	again.run("restore", "--reuse-images", "copy")

	// This is the server's database, without its images.
	forgetful := sh.on(site.Store)
	assert.Contains(t, forgetful.fail("backup", "lacking"), "lacks 2 image files")
	forgetful.run("backup", "--no-images", "rows")
}

func TestAFileThatIsNotFinishedLeavesNothingAndReplacesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	name := filepath.Join(dir, "copy")
	assert.ErrorIs(t, writeNewFile(name, func(io.Writer) error { return io.ErrShortWrite }), io.ErrShortWrite)
	assert.NoFileExists(t, name)

	overtaken := func(io.Writer) error { return os.WriteFile(name, []byte("another's"), 0o600) }
	assert.ErrorContains(t, writeNewFile(name, overtaken), "exists already")
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, "another's", string(content))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 1)
}
