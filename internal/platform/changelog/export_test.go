package changelog

// Queued is how many writes wait for their turn.
func (l *Log) Queued() int { return len(l.writes) }
