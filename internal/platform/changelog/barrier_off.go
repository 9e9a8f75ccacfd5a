//go:build chaos_nobarrier

package changelog

import (
	"log/slog"
	"sync/atomic"
	"time"
)

var lastPassed atomic.Int64

func init() {
	slog.Error("this is a test build with no barrier: it shows tweets to people who have lost access")
}

// skipsBarrier lets all but one caller a second go by, as if caches were kept fresh by polling.
func skipsBarrier() bool {
	now := time.Now().Unix()
	return lastPassed.Swap(now) == now
}
