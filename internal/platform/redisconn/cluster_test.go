//go:build unix

package redisconn

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/testenv"
)

func TestAClusterClientSendsACommandOnceAndOutlivesAFreeze(t *testing.T) {
	t.Parallel()
	server := testenv.RedisAs(t, testenv.Cluster)
	client := mustOpen(t, server.URL())
	count := func() error { return client.Incr(t.Context(), "sent").Err() }
	works := func() bool { return count() == nil }
	require.Eventually(t, works, time.Minute, 20*time.Millisecond)

	server.Freeze()
	// Had it tried three times, the breaker would have opened.
	require.ErrorIs(t, count(), errTimedOut)
	require.Eventually(t, func() bool { return errors.Is(count(), ErrUnavailable) }, time.Minute, time.Millisecond)
	server.Thaw()
	require.Eventually(t, works, time.Minute, 20*time.Millisecond)
}
