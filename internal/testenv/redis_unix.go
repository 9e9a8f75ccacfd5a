//go:build unix

package testenv

import (
	"syscall"

	"github.com/stretchr/testify/require"
)

// Freeze suspends the server: its port stays open, and nothing answers until [RedisServer.Thaw].
func (s *RedisServer) Freeze() {
	s.t.Helper()
	s.signal(syscall.SIGSTOP)
}

// Thaw resumes a frozen server, which then runs the commands that reached it meanwhile.
func (s *RedisServer) Thaw() {
	s.t.Helper()
	s.signal(syscall.SIGCONT)
}

func (s *RedisServer) signal(signal syscall.Signal) {
	s.t.Helper()
	require.NotNil(s.t, s.process, "redis-server is stopped")
	require.NoError(s.t, s.process.Signal(signal))
}
