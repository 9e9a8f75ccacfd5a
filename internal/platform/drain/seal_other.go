//go:build !linux

package drain

import (
	"net"
	"time"
)

// seal needs Linux's socket filters. Elsewhere, a connection made in the instant that the listener closes is reset.
func seal(net.Listener, time.Duration) {}
