package testenv

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

const (
	// redisPatience outlasts the half minute for which a sentinel stands still after the machine has held it up.
	redisPatience = 3 * time.Minute
	startAttempts = 5
)

// redisProcess is one redis-server.
type redisProcess struct {
	dir     string
	port    int
	args    []string
	process *os.Process // nil while stopped
	exited  chan struct{}
}

// add starts a process with these further lines of configuration.
func (s *RedisServer) add(configuration func() string, args ...string) *redisProcess {
	s.t.Helper()
	p := &redisProcess{dir: s.t.TempDir()}
	file := filepath.Join(p.dir, "redis.conf")
	p.args = append([]string{file}, args...)
	s.t.Cleanup(p.stop)

	// Another process can take a free port before Redis binds it.
	var err error
	for range startAttempts {
		p.port = freePort(s.t)
		lines := fmt.Sprintf("bind 127.0.0.1\nport %d\ndir %q\nlogfile redis.log\n", p.port, p.dir)
		if !slices.Contains(args, "--sentinel") {
			lines += "save \"\"\nappendonly no\n"
		}
		require.NoError(s.t, os.WriteFile(file, []byte(lines+configuration()), 0o600))
		if err = p.launch(); err == nil {
			break
		}
	}
	require.NoError(s.t, err)
	s.nodes = append(s.nodes, p)
	return p
}

func (p *redisProcess) launch() error {
	cmd := exec.Command("redis-server", p.args...)
	cmd.Dir = p.dir
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Being killed is the normal end.
		close(exited)
	}()
	p.process, p.exited = cmd.Process, exited

	deadline := time.After(redisPatience)
	for !p.ready() {
		select {
		case <-time.After(5 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		p.stop()
		return fmt.Errorf("redis-server did not start on %s:\n%s", p.address(), p.log())
	}
	return nil
}

func (p *redisProcess) stop() {
	if p.process != nil {
		_ = p.process.Kill() // It fails only if the process has already gone.
		<-p.exited
		p.process = nil
	}
}

// ready reports whether this very process, and not another on the same port, answers and has loaded its data.
func (p *redisProcess) ready() bool {
	// Dial first, because go-redis logs each refused connection.
	conn, err := net.Dial("tcp", p.address())
	if err != nil {
		return false
	}
	_ = conn.Close()
	info, err := p.do("INFO")
	return err == nil &&
		strings.Contains(info, fmt.Sprintf("\nprocess_id:%d\r", p.process.Pid)) && !strings.Contains(info, "\nloading:1\r")
}

func (p *redisProcess) do(command ...any) (string, error) { return p.send(command...).Text() }

func (p *redisProcess) send(command ...any) *redis.Cmd {
	client := redis.NewClient(&redis.Options{Addr: p.address(), ReadTimeout: 30 * time.Second, MaxRetries: -1})
	defer client.Close()
	return client.Do(context.Background(), command...)
}

func (p *redisProcess) log() []byte {
	log, _ := os.ReadFile(filepath.Join(p.dir, "redis.log"))
	return log
}

func (p *redisProcess) address() string { return "127.0.0.1:" + strconv.Itoa(p.port) }

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
