//go:build unix

package testenv

import (
	"bytes"
	"net"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const daemonPatience = 3 * time.Minute

// daemon is a server that belongs to one test, which may kill it and start it again on the same files and ports.
// Call its methods from the test's own goroutine.
type daemon struct {
	t testing.TB
	// address takes connections once the server is ready.
	address   string
	args, env []string

	pid    int // zero while stopped
	exited chan struct{}
}

func skipWithout(t testing.TB, program string) {
	t.Helper()
	skipWithoutServices(t, program)
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("needs %s on PATH; scripts/with-services installs it", program)
	}
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

func startDaemon(t testing.TB, address string, env []string, args ...string) *daemon {
	t.Helper()
	d := &daemon{t: t, address: address, args: args, env: append(env, "PATH="+os.Getenv("PATH"))}
	t.Cleanup(d.Kill)
	d.Start()
	return d
}

// Start runs the server, and waits until it takes connections.
func (d *daemon) Start() {
	d.t.Helper()
	var output bytes.Buffer
	cmd := exec.Command(d.args[0], d.args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = d.env, &output, &output, 5*time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that Kill reaches what a start-up script has started
	require.NoError(d.t, cmd.Start())
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Being killed is the normal end.
		close(exited)
	}()
	d.pid, d.exited = cmd.Process.Pid, exited

	for deadline := time.After(daemonPatience); ; {
		if conn, err := net.Dial("tcp", d.address); err == nil {
			_ = conn.Close()
			return
		}
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		d.Kill()
		d.t.Fatalf("%s did not start on %s:\n%s", d.args[0], d.address, &output)
	}
}

// Kill ends the server with no chance to save. It does nothing if the server is stopped.
func (d *daemon) Kill() {
	if d.pid != 0 {
		_ = syscall.Kill(-d.pid, syscall.SIGKILL) // It fails only if they have already gone.
		<-d.exited
		d.pid = 0
	}
}
