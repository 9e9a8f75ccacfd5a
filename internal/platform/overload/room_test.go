package overload_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pharos-server/pharos/internal/platform/overload"
)

func TestTheQueueIsBoundedInLengthAndInTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		room, start := overload.NewRoom(4, time.Second), time.Now()
		assert.True(t, room.Enter(t.Context(), 4))
		entered := make(chan bool)
		for range 2 {
			go func() { entered <- room.Enter(t.Context(), 2) }()
		}
		synctest.Wait()
		assert.False(t, room.Enter(t.Context(), 1), "the queue is full")

		room.Leave(2)
		assert.True(t, <-entered)
		assert.Zero(t, time.Since(start))
		assert.False(t, <-entered)
		assert.Equal(t, time.Second, time.Since(start))

		room.Leave(4)
		assert.False(t, room.Crowded())
		assert.True(t, room.Enter(t.Context(), 4), "those who were refused hold nothing")
	})
}
