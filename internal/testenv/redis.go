package testenv

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

const (
	redisPatience = 30 * time.Second
	startAttempts = 5
)

// RedisServer is a redis-server process that belongs to one test, which may therefore break it.
// Call its methods from the test's own goroutine.
type RedisServer struct {
	t       testing.TB
	dir     string
	port    int
	process *os.Process // nil while stopped
	exited  chan struct{}
}

// Redis starts an empty server on a free loopback port, and ends it when the test ends.
// It skips the test without services.
func Redis(t testing.TB) *RedisServer {
	t.Helper()
	skipWithoutServices(t, "Redis")
	s := &RedisServer{t: t, dir: t.TempDir()}
	t.Cleanup(s.Stop)

	// Another process can take a free port before Redis binds it.
	var err error
	for range startAttempts {
		s.port = freePort(t)
		if err = s.launch(); err == nil {
			break
		}
	}
	require.NoError(t, err)
	return s
}

// URL returns the server's address, which stays the same across restarts.
func (s *RedisServer) URL() string { return "redis://" + s.address() }

// PID returns the id of the running process, or 0 while the server is stopped.
func (s *RedisServer) PID() int {
	if s.process == nil {
		return 0
	}
	return s.process.Pid
}

// Flush removes every key.
func (s *RedisServer) Flush() {
	s.t.Helper()
	s.must("FLUSHALL")
}

// Snapshot saves the present data for every later [RedisServer.Start] to load, so that Snapshot, Stop and Start
// roll the server back.
func (s *RedisServer) Snapshot() {
	s.t.Helper()
	s.must("SAVE")
}

// Stop kills the server, frozen or not, with no chance to save. It does nothing if the server is stopped.
func (s *RedisServer) Stop() {
	if s.process == nil {
		return
	}
	_ = s.process.Kill() // It fails only if the process has already gone.
	<-s.exited
	s.process = nil
}

// Start runs the server again on the same port, with the data of the last [RedisServer.Snapshot], if any.
// It does nothing if the server is running.
func (s *RedisServer) Start() {
	s.t.Helper()
	if s.process == nil {
		require.NoError(s.t, s.launch())
	}
}

func (s *RedisServer) launch() error {
	logPath := filepath.Join(s.dir, "redis.log")
	cmd := exec.Command("redis-server", "--bind", "127.0.0.1", "--port", strconv.Itoa(s.port),
		"--dir", s.dir, "--logfile", logPath, "--save", "", "--appendonly", "no")
	if err := cmd.Start(); err != nil {
		return err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // Being killed is the normal end.
		close(exited)
	}()
	s.process, s.exited = cmd.Process, exited

	deadline := time.After(redisPatience)
	for !s.ready() {
		select {
		case <-time.After(5 * time.Millisecond):
			continue
		case <-exited:
		case <-deadline:
		}
		s.Stop()
		log, _ := os.ReadFile(logPath)
		return fmt.Errorf("redis-server did not start on %s:\n%s", s.address(), log)
	}
	return nil
}

// ready reports whether this very process, and not another on the same port, answers and has loaded its data.
func (s *RedisServer) ready() bool {
	// Dial first, because go-redis logs each refused connection.
	conn, err := net.Dial("tcp", s.address())
	if err != nil {
		return false
	}
	_ = conn.Close()
	info, err := s.do("INFO")
	return err == nil &&
		strings.Contains(info, fmt.Sprintf("\nprocess_id:%d\r", s.PID())) && strings.Contains(info, "\nloading:0\r")
}

func (s *RedisServer) must(command string) {
	s.t.Helper()
	_, err := s.do(command)
	require.NoError(s.t, err, command)
}

func (s *RedisServer) do(command string) (string, error) {
	client := redis.NewClient(&redis.Options{Addr: s.address(), ReadTimeout: redisPatience, MaxRetries: -1})
	defer client.Close()
	return client.Do(context.Background(), command).Text()
}

func (s *RedisServer) address() string { return "127.0.0.1:" + strconv.Itoa(s.port) }

func freePort(t testing.TB) int {
	t.Helper()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
