//go:build linux

package chaos

import (
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// disk is a data directory that can run out of room.
type disk struct {
	dir        string
	fill, free func(node *process)
}

// smallDisk fails where mounting is not allowed.
func smallDisk(t *testing.T) (disk, error) {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=128m"); err != nil {
		return disk{}, err
	}
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(dir, syscall.MNT_DETACH)) })
	ballast := filepath.Join(dir, "ballast")
	return disk{dir: dir, fill: func(*process) {
		file, err := os.OpenFile(ballast, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		require.NoError(t, err)
		defer file.Close()
		for block := make([]byte, 1<<20); err == nil; {
			_, err = file.Write(block)
		}
		require.ErrorIs(t, err, syscall.ENOSPC)
	}, free: func(*process) { require.NoError(t, os.Remove(ballast)) }}, nil
}

// limitedDisk has the kernel refuse the node's every write to a file.
func limitedDisk(t *testing.T) disk {
	limit := func(bytes string) func(*process) {
		return func(node *process) { run(t, nil, "prlimit", "--pid", strconv.Itoa(node.pid), "--fsize="+bytes+":") }
	}
	return disk{dir: t.TempDir(), fill: limit("0"), free: limit("unlimited")}
}
