//go:build unix

package main

import (
	"bufio"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// process is a command that is still running.
type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	output *bufio.Scanner
}

func (s shell) start(args ...string) *process {
	s.t.Helper()
	cmd := s.command(args)
	output, err := cmd.StdoutPipe()
	require.NoError(s.t, err)
	cmd.Stderr = cmd.Stdout
	require.NoError(s.t, cmd.Start())
	s.t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test has killed it, if nothing stopped it before
	return &process{t: s.t, cmd: cmd, output: bufio.NewScanner(output)}
}

// await reads the output up to the first match of a pattern, and gives the match.
func (p *process) await(pattern string) string {
	p.t.Helper()
	wanted := regexp.MustCompile(pattern)
	var lines []string
	for p.output.Scan() {
		if match := wanted.FindString(p.output.Text()); match != "" {
			return match
		}
		lines = append(lines, p.output.Text())
	}
	require.FailNow(p.t, "the command ended", "without %s:\n%s", pattern, strings.Join(lines, "\n"))
	return ""
}

// client waits for a server to say where it is.
func (p *process) client() *apptest.Client {
	p.t.Helper()
	return apptest.NewClient(p.t, p.await(`http://127\.0\.0\.1:\d+`))
}

// stop signals the process, and gives the rest of its output and its exit code.
func (p *process) stop(signal syscall.Signal) (output string, code int) {
	p.t.Helper()
	require.NoError(p.t, p.cmd.Process.Signal(signal))
	for p.output.Scan() {
		output += p.output.Text() + "\n"
	}
	_ = p.cmd.Wait() // the exit code says the same
	return output, p.cmd.ProcessState.ExitCode()
}
