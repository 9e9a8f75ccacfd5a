package redisconn

import (
	"context"
	"errors"
	"os"

	"github.com/redis/go-redis/v9"
)

var errTimedOut = errors.New("redis did not answer in time")

// once is a hook for a Cluster's nodes. Whatever MaxRetries says, a Cluster client sends a command that timed out again
// as often as it would follow a redirect: the caller waits each time, and a rate limit may count it each time. So this
// gives it an error that it does not know. Pipelines hold only commands that are safe to repeat.
type once struct{}

func (once) DialHook(next redis.DialHook) redis.DialHook { return next }

func (once) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return next
}

func (once) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		err := next(ctx, cmd)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return errTimedOut
		}
		return err
	}
}
