//go:build unix

package main

import (
	"bytes"
	"context"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/config"
)

// patience ends a command that hangs, well before the test binary's own timeout would leave it running.
const patience = 2 * time.Minute

// shell runs the binary as an operator would, with no environment but its own.
type shell struct {
	t     *testing.T
	dir   string
	env   []string
	stdin io.Reader
}

// newShell has no stores set, so commands use ./data.
func newShell(t *testing.T) shell {
	dir := t.TempDir()
	return shell{t: t, dir: dir, env: []string{"TMPDIR=" + dir, "PHAROS_LISTEN=127.0.0.1:0", "PHAROS_RATE_LIMIT=0"}}
}

func (s shell) on(store config.Store) shell {
	return s.with("PHAROS_DATA_DIR="+store.DataDir,
		"PHAROS_MYSQL_DSN="+store.MySQLDSN, "PHAROS_REDIS_URL="+store.RedisURL)
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

func (s shell) reading(input string) shell {
	s.stdin = strings.NewReader(input)
	return s
}

func (s shell) command(args []string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(s.t.Context(), patience)
	s.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = s.dir, s.env, s.stdin
	return cmd
}

func (s shell) try(args []string) (stdout, stderr string, err error) {
	var complaints bytes.Buffer
	cmd := s.command(args)
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	return string(output), complaints.String(), err
}

// run gives the output of a command that must succeed, and draw no progress bar off a terminal.
func (s shell) run(args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.try(args)
	require.NoError(s.t, err, stderr)
	require.NotContains(s.t, stderr, "\r")
	return stdout
}

// fail gives the complaint of a command that must fail.
func (s shell) fail(args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.try(args)
	require.Error(s.t, err, "%v: %s", args, stdout)
	return stderr
}
