package testenv

import (
	"cmp"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Topology is a way to deploy Redis.
type Topology string

// The topologies, as PHAROS_TEST_REDIS names them.
const (
	Single Topology = "single"
	// Cluster is three masters.
	Cluster Topology = "cluster"
	// Sentinel is a master, a replica and three sentinels.
	Sentinel Topology = "sentinel"
)

// RedisServer is a deployment of Redis that belongs to one test, which may therefore break it. Its methods act on all
// its processes. Call them from the test's own goroutine.
type RedisServer struct {
	t        testing.TB
	topology Topology
	// Under Sentinel, the nodes are the master, the replica, and then the sentinels.
	nodes []*redisProcess
}

// Redis starts an empty deployment on free loopback ports, and ends it when the test ends. PHAROS_TEST_REDIS chooses
// the topology. It skips the test without services.
func Redis(t testing.TB) *RedisServer {
	t.Helper()
	return RedisAs(t, cmp.Or(Topology(os.Getenv("PHAROS_TEST_REDIS")), Single))
}

// RedisAs is Redis for a test that needs one topology.
func RedisAs(t testing.TB, topology Topology) *RedisServer {
	t.Helper()
	skipWithoutServices(t, "Redis")
	s := &RedisServer{t: t, topology: topology}
	switch topology {
	case Single:
		s.add(func() string { return "" })
	case Cluster:
		s.formCluster()
	case Sentinel:
		s.formSentinel()
	default:
		t.Fatalf("PHAROS_TEST_REDIS must be %s, %s or %s, not %q", Single, Cluster, Sentinel, topology)
	}
	return s
}

// URL returns the deployment's address, which stays the same across restarts.
func (s *RedisServer) URL() string {
	switch s.topology {
	case Cluster:
		return "redis+cluster://" + s.nodes[0].address() + "?addr=" + s.nodes[1].address()
	case Sentinel:
		return "redis+sentinel://" + s.nodes[2].address() + "?master_name=" + masterName +
			"&addr=" + s.nodes[3].address() + "&addr=" + s.nodes[4].address()
	default:
		return "redis://" + s.nodes[0].address()
	}
}

// PatientURL is URL with time-outs so long that a busy machine does not look like an outage.
func (s *RedisServer) PatientURL() string {
	const options = "read_timeout=30s&dial_timeout=30s&pool_timeout=30s"
	if strings.Contains(s.URL(), "?") {
		return s.URL() + "&" + options
	}
	return s.URL() + "?" + options
}

// PID returns the id of the first master's process, or 0 while it is stopped.
func (s *RedisServer) PID() int {
	if s.nodes[0].process == nil {
		return 0
	}
	return s.nodes[0].process.Pid
}

// Keys lists those that match on all the masters, where a Cluster client would ask only one. It leaves out a master that
// does not answer, and is safe to call from any goroutine while the deployment stays as it is.
func (s *RedisServer) Keys(pattern string) (keys []string) {
	for _, master := range s.masters() {
		found, _ := master.send("KEYS", pattern).StringSlice()
		keys = append(keys, found...)
	}
	return keys
}

// Flush removes every key.
func (s *RedisServer) Flush() {
	s.t.Helper()
	for _, master := range s.masters() {
		s.must(master, "FLUSHALL")
	}
}

// Snapshot saves the present data for every later [RedisServer.Start] to load, so that Snapshot, Stop and Start
// roll the server back.
func (s *RedisServer) Snapshot() {
	s.t.Helper()
	for _, master := range s.masters() {
		s.await(master, "OK", "SAVE") // it is refused while a replica is being filled
	}
}

// Stop kills the server, frozen or not, with no chance to save. It does nothing if the server is stopped.
func (s *RedisServer) Stop() {
	for _, node := range s.nodes {
		node.stop()
	}
}

// Start runs the server again on the same ports, with the data of the last [RedisServer.Snapshot], if any.
// It does nothing if the server is running.
func (s *RedisServer) Start() {
	s.t.Helper()
	if s.PID() != 0 {
		return
	}
	for _, node := range s.nodes {
		require.NoError(s.t, node.launch())
	}
	if s.topology == Cluster {
		s.awaitCluster()
	}
}

func (s *RedisServer) masters() []*redisProcess {
	if s.topology == Cluster {
		return s.nodes
	}
	return s.nodes[:1]
}

func (s *RedisServer) must(node *redisProcess, command ...any) {
	s.t.Helper()
	_, err := node.do(command...)
	require.NoError(s.t, err, command)
}

// await repeats a command until its answer holds a text.
func (s *RedisServer) await(node *redisProcess, wanted string, command ...any) {
	s.t.Helper()
	for deadline := time.Now().Add(redisPatience); ; time.Sleep(50 * time.Millisecond) {
		answer, err := node.do(command...)
		if strings.Contains(answer, wanted) {
			return
		}
		require.True(s.t, time.Now().Before(deadline), "%v gave no %q: %v\n%s\n%s", command, wanted, err, answer, node.log())
	}
}
