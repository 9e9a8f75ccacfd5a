//go:build linux

package chaos

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience bounds every wait. It exceeds the two minutes for which a killed worker keeps its claims.
const patience = 4 * time.Minute

// process is a program that one test has started, and may kill, freeze and start again on the same files and ports.
type process struct {
	t    *testing.T
	name string
	// address takes connections once the program is up. It is empty if the program has none.
	address   string
	args, env []string
	log       string

	pid    int // zero while stopped
	exited chan struct{}
	frozen atomic.Bool
}

// launch starts a program with nothing of the caller's environment but PATH, and does not wait for it.
func launch(t *testing.T, name, address string, env []string, args ...string) *process {
	p := &process{
		t: t, name: name, address: address, args: args, env: append([]string{"PATH=" + os.Getenv("PATH")}, env...),
		log: filepath.Join(t.TempDir(), "log"),
	}
	t.Cleanup(func() {
		if p.kill(); t.Failed() {
			said, _ := os.ReadFile(p.log)
			t.Logf("the end of the log of %s:\n%s", name, said[max(0, len(said)-1500):])
		}
	})
	p.start()
	return p
}

func (p *process) start() {
	log, err := os.OpenFile(p.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	require.NoError(p.t, err)
	defer log.Close()
	cmd := exec.Command(p.args[0], p.args[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = filepath.Dir(p.log), p.env, log, log
	// A group, so that signals reach what a start-up script has started.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	require.NoError(p.t, cmd.Start())
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // being killed is the normal end
		close(exited)
	}()
	p.pid, p.exited = cmd.Process.Pid, exited
}

func (p *process) awaitPort() {
	await(p.t, p.name+" to listen", func() bool {
		p.requireAlive()
		return p.address == "" || listens(p.address)
	})
}

func (p *process) restart() {
	p.start()
	p.awaitPort()
}

func (p *process) requireAlive() {
	select {
	case <-p.exited:
		require.FailNow(p.t, p.name+" ended by itself")
	default:
	}
}

func (p *process) kill() {
	if p.pid != 0 {
		_ = syscall.Kill(-p.pid, syscall.SIGKILL) // it fails only if they have already gone
		<-p.exited
		p.pid = 0
	}
}

func (p *process) freeze() {
	p.frozen.Store(true)
	require.NoError(p.t, syscall.Kill(-p.pid, syscall.SIGSTOP))
}

func (p *process) thaw() {
	require.NoError(p.t, syscall.Kill(-p.pid, syscall.SIGCONT))
	p.frozen.Store(false)
}

func listens(address string) bool {
	conn, err := net.DialTimeout("tcp", address, time.Second)
	if err == nil {
		_ = conn.Close()
	}
	return err == nil
}

var lastPort = 10000 + rand.IntN(9000)

// freeAddress stays below the ports that the kernel hands out, one of which could be taken while its server is down.
func freeAddress(t *testing.T) (address, port string) {
	await(t, "a free port", func() bool {
		lastPort++
		port = strconv.Itoa(lastPort)
		address = "127.0.0.1:" + port
		listener, err := net.Listen("tcp", address)
		return err == nil && listener.Close() == nil
	})
	return address, port
}

func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "still waiting for %s", what)
	}
}

// run gives the output of a command that must succeed.
func run(t *testing.T, env []string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Env = env
	output, err := cmd.Output()
	if failure, ok := err.(*exec.ExitError); ok { //nolint:errorlint // Output does not wrap it
		require.FailNow(t, "a command failed", "%v: %s", args, failure.Stderr)
	}
	require.NoError(t, err)
	return string(output)
}
