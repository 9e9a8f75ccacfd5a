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
	for _, node := range s.nodes {
		require.NotNil(s.t, node.process, "redis-server is stopped")
		require.NoError(s.t, node.process.Signal(signal))
	}
}

// FailOver sends a Sentinel deployment's master SIGKILL or SIGSTOP, and waits until the sentinels have put the replica
// in its place. It then brings the old master back, still believing itself one, and waits until it is a replica.
func (s *RedisServer) FailOver(signal syscall.Signal) {
	s.t.Helper()
	require.Equal(s.t, Sentinel, s.topology)
	old, heir, sentinels := s.nodes[0], s.nodes[1], s.nodes[2:]
	for _, sentinel := range sentinels {
		s.await(sentinel, "slaves=1,sentinels=3", "INFO", "sentinel")
	}
	// Only now are they impatient, so that a busy machine causes no failover of its own.
	setPatience := func(milliseconds int) {
		for _, sentinel := range sentinels {
			s.must(sentinel, "SENTINEL", "SET", masterName, "down-after-milliseconds", milliseconds)
		}
	}
	require.NoError(s.t, old.process.Signal(signal))
	setPatience(1000)
	for _, sentinel := range sentinels {
		s.await(sentinel, "address="+heir.address()+",", "INFO", "sentinel")
	}
	setPatience(sentinelPatience)

	if signal == syscall.SIGSTOP {
		require.NoError(s.t, old.process.Signal(syscall.SIGCONT))
	} else {
		old.stop()
		require.NoError(s.t, old.launch())
	}
	// The sentinels would do the same some seconds later.
	s.must(old, "REPLICAOF", "127.0.0.1", heir.port)
	for _, kind := range []string{"normal", "pubsub"} {
		require.NoError(s.t, old.send("CLIENT", "KILL", "TYPE", kind).Err())
	}
	s.await(old, "master_link_status:up", "INFO", "replication")
	s.nodes[0], s.nodes[1] = heir, old
}
