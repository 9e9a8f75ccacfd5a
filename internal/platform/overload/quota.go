package overload

import "sync"

// Quota limits how much of something each key holds at once, in this process. It is safe for concurrent use.
type Quota[K comparable] struct {
	limit int64

	mu   sync.Mutex
	held map[K]int64
}

// NewQuota returns a quota that lets each key hold up to limit, or any amount if limit is 0.
func NewQuota[K comparable](limit int64) *Quota[K] {
	return &Quota[K]{limit: limit, held: map[K]int64{}}
}

// Hold counts n against key until release is called, which must happen once. If n does not fit, it counts nothing and
// does not wait.
func (q *Quota[K]) Hold(key K, n int64) (release func(), ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.limit > 0 && n > q.limit-q.held[key] {
		return nil, false
	}
	q.held[key] += n
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.held[key] -= n; q.held[key] == 0 {
			delete(q.held, key)
		}
	}, true
}
