//go:build unix

// Package deploy checks the files in deploy/ with the programs that read them. `make test-deploy` runs it.
package deploy

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const root = "../.."

var wanted = flag.Bool("deploy", false, "check the deployment files, which takes half a minute")

// need skips a test unless it was asked for, and then fails it if a tool is missing.
func need(t *testing.T, tools ...string) {
	t.Helper()
	if !*wanted {
		t.Skip("run `make test-deploy`")
	}
	for _, tool := range tools {
		_, err := exec.LookPath(tool)
		require.NoError(t, err, "install %s, or run `make test-deploy` where micromamba and apt-get can fetch it", tool)
	}
	t.Parallel()
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(root, path))
	require.NoError(t, err)
	return string(content)
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// run gives the output of a command that must succeed, from the repository's root.
func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	var complaints strings.Builder
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = root, &complaints
	output, err := cmd.Output()
	require.NoError(t, err, "%s%s", output, &complaints)
	return string(output)
}
