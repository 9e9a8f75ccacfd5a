package ratelimit

import (
	"context"
	_ "embed"

	"github.com/redis/go-redis/v9"
)

const keyPrefix = "pharos:rate:"

//go:embed counter.lua
var counterSource string

// redisCounters keeps each counter in one expiring key, on Redis's clock, so that every node agrees.
type redisCounters struct {
	client redis.Scripter
	script *redis.Script
	prefix string
	rate   rate
}

func newRedisCounters(client redis.Scripter, name string, rate rate) *redisCounters {
	return &redisCounters{
		client: client,
		script: redis.NewScript(counterSource),
		prefix: keyPrefix + name + ":",
		rate:   rate,
	}
}

func (r *redisCounters) add(ctx context.Context, key string, n int64) (wait int64, err error) {
	return r.script.Run(ctx, r.client, []string{r.prefix + key}, r.rate.limit, r.rate.window, n).Int64()
}
