package ratelimit

// rate is a limit per window. Here and in counter.lua, which mirrors this file, all times are in milliseconds.
type rate struct{ limit, window int64 }

// counter holds the takes of the window that began at start and of the one before it. The sliding count is current,
// plus the share of previous that a window ending now would still cover, rounded down.
type counter struct{ start, current, previous int64 }

// add takes n, or refunds it if negative. It returns the counter as of now, and the wait if the take is refused.
func (r rate) add(c counter, now, n int64) (_ counter, wait int64) {
	c.start = min(c.start, now) // The clock may have been set back.
	c = r.advance(c, (now-c.start)/r.window)
	if c.current == 0 && c.previous == 0 {
		c.start = now
	}
	if n > 0 {
		if wait := r.admitsAt(c, n) - now; wait > 0 {
			return c, wait
		}
	}
	c.current += n
	if c.current < 0 { // The refunded take was made in the window before.
		c.current, c.previous = 0, max(c.previous+c.current, 0)
	}
	return c, 0
}

// advance moves c on by whole windows. Each absorbs at most the limit, and passes the excess on to the next.
func (r rate) advance(c counter, windows int64) counter {
	if windows == 0 {
		return c
	}
	owed := max(c.current-(windows-1)*r.limit, 0)
	previous := min(owed, r.limit)
	return counter{start: c.start + windows*r.window, current: owed - previous, previous: previous}
}

// admitsAt returns the first moment at which the sliding count leaves room for n.
func (r rate) admitsAt(c counter, n int64) int64 {
	allowed := max(r.limit-n, 0)
	c = r.advance(c, divideUp(max(c.current-allowed, 0), r.limit))
	spare := allowed - c.current
	if c.previous <= spare {
		return c.start
	}
	// The least elapsed time for which previous × (window - elapsed) / window < spare + 1.
	return c.start + r.window - divideUp((spare+1)*r.window, c.previous) + 1
}

// lifetime returns how long after its start c can still refuse a take.
func (r rate) lifetime(c counter) int64 {
	return (divideUp(c.current, r.limit) + 1) * r.window
}

func divideUp(a, b int64) int64 { return (a + b - 1) / b }
