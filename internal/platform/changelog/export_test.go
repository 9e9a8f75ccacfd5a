package changelog

import "context"

// Queued is how many writes wait for their turn.
func (l *Log) Queued() int { return len(l.writes) }

// SlowDownReads has each read of the log's head return well after the moment that it is of. Call it before any Sync.
func (l *Log) SlowDownReads(ctx context.Context) (err error) {
	if err := l.readHead.Close(); err != nil {
		return err
	}
	l.readHead, err = l.db.Prepare(ctx, "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 400) "+
		"SELECT position, mark FROM log_heads WHERE id = 1 AND (SELECT SUM(a.i * b.i) FROM n a, n b) > 0")
	return err
}
