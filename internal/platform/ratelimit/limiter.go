// Package ratelimit limits how often something may happen, with a sliding-window counter that is shared through
// Redis, or kept in process when Redis is absent or failing. It also limits how much may be held at once.
package ratelimit

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"time"

	"github.com/redis/go-redis/v9"
)

// maxKeyBytes bounds the memory of a key, which may be something that a stranger typed.
const maxKeyBytes = 2 * sha256.Size

// Limiter admits a number of takes per window for each key. It is safe for concurrent use.
type Limiter struct {
	shared *redisCounters // nil without Redis
	local  *localCounters // nil without a limit
}

// New returns a limiter that admits limit takes per window, or all of them if limit is 0. Limiters with the same name
// share their counts through client; with a nil client each counts for itself. Time is kept in milliseconds.
func New(client redis.UniversalClient, name string, limit int, window time.Duration) *Limiter {
	if limit <= 0 {
		return &Limiter{}
	}
	rate := rate{limit: int64(limit), window: max(window.Milliseconds(), 1)}
	l := &Limiter{local: newLocalCounters(rate)}
	if client != nil {
		l.shared = newRedisCounters(client, name, rate)
	}
	return l
}

// Take counts n against key and returns 0, or counts nothing and returns how long to wait until the same take would
// be admitted. A take above the limit is admitted when the window is empty, and paid off over the windows that follow.
func (l *Limiter) Take(ctx context.Context, key string, n int) (retryAfter time.Duration) {
	return l.add(ctx, key, max(int64(n), 0))
}

// Refund gives back an admitted take, such as a password attempt that turned out to be right.
func (l *Limiter) Refund(ctx context.Context, key string, n int) {
	l.add(ctx, key, -max(int64(n), 0))
}

func (l *Limiter) add(ctx context.Context, key string, n int64) time.Duration {
	if l.local == nil || n == 0 {
		return 0
	}
	if len(key) > maxKeyBytes {
		digest := sha256.Sum256([]byte(key))
		key = hex.EncodeToString(digest[:])
	}
	if l.shared != nil {
		// Hanging up must not move a caller to the local counter, which would be a second allowance.
		if wait, err := l.shared.add(context.WithoutCancel(ctx), key, n); err == nil {
			return time.Duration(wait) * time.Millisecond
		}
	}
	return time.Duration(l.local.add(key, n)) * time.Millisecond
}
