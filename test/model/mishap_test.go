package model_test

import "github.com/pharos-server/pharos/internal/testenv"

// mishap is something that befalls a site, and must change no answer.
type mishap struct {
	name   string
	befall func(*stage)
}

// mishaps come in this order, with many changes between one and the next. A node that has just started has only Redis
// to go by, so it is the likeliest to believe an old snapshot.
var mishaps = []mishap{
	{"Redis is saved", onRedis((*testenv.RedisServer).Snapshot)},
	{"Redis is rolled back", onRedis(rollBack)},
	{"Redis is flushed", onRedis((*testenv.RedisServer).Flush)},
	{"Redis is saved", onRedis((*testenv.RedisServer).Snapshot)},
	{"Redis is rolled back and node 0 restarts", func(s *stage) { onRedis(rollBack)(s); s.restart(0) }},
	{"Redis freezes", onRedis((*testenv.RedisServer).Freeze)},
	{"Redis thaws", onRedis((*testenv.RedisServer).Thaw)},
	{"Redis stops", onRedis((*testenv.RedisServer).Stop)},
	{"Redis starts from the old snapshot", onRedis((*testenv.RedisServer).Start)},
	{"node 1 restarts", func(s *stage) { s.restart(1) }},
}

// onRedis does nothing to a site that has none.
func onRedis(do func(*testenv.RedisServer)) func(*stage) {
	return func(s *stage) {
		if s.site.Redis != nil {
			do(s.site.Redis)
		}
	}
}

func rollBack(redis *testenv.RedisServer) {
	redis.Stop()
	redis.Start()
}

func (s *stage) restart(node int) {
	s.unsubscribe(func(sub subscriber) bool { return sub.node == node })
	s.nodes[node].Stop()
	s.start(node)
	s.subscribe(node)
}
