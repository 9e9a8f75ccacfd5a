package testenv

import "fmt"

const (
	masterName = "main"
	// sentinelPatience is the milliseconds of silence after which a master counts as down.
	sentinelPatience = 120_000
)

func (s *RedisServer) formCluster() {
	s.t.Helper()
	const masters, slots = 3, 16384
	var busPorts [masters]int
	for i := range masters {
		node := s.add(func() string {
			busPorts[i] = freePort(s.t)
			return fmt.Sprintf("cluster-enabled yes\ncluster-port %d\n", busPorts[i])
		})
		s.must(node, "CLUSTER", "ADDSLOTSRANGE", i*slots/masters, (i+1)*slots/masters-1)
		s.must(node, "CLUSTER", "SET-CONFIG-EPOCH", i+1)
		for earlier := range i {
			s.must(node, "CLUSTER", "MEET", "127.0.0.1", s.nodes[earlier].port, busPorts[earlier])
		}
	}
	s.awaitCluster()
}

func (s *RedisServer) awaitCluster() {
	s.t.Helper()
	for _, node := range s.nodes {
		s.await(node, "cluster_state:ok", "CLUSTER", "INFO")
	}
}

func (s *RedisServer) formSentinel() {
	s.t.Helper()
	const promptSync = "repl-diskless-sync-delay 0\n"
	master := s.add(func() string { return promptSync })
	replica := s.add(func() string { return promptSync + fmt.Sprintf("replicaof 127.0.0.1 %d\n", master.port) })
	// A sentinel asks for replicas when it starts, and then only every ten seconds.
	s.await(replica, "master_link_status:up", "INFO", "replication")
	for range 3 {
		s.add(func() string {
			return fmt.Sprintf("sentinel monitor %s 127.0.0.1 %d 2\nsentinel down-after-milliseconds %[1]s %[3]d\n"+
				"sentinel failover-timeout %[1]s 5000\n", masterName, master.port, sentinelPatience)
		}, "--sentinel")
	}
}
