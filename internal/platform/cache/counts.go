package cache

import "sync/atomic"

// Counts says where a table has found the keys that it was asked for. A miss that requests share counts once.
type Counts struct {
	Table               string
	Process, Redis, SQL atomic.Int64
}

// Counts has an entry for each table. Call it once all the tables have been made.
func (c *Cache) Counts() []*Counts { return c.counts }
