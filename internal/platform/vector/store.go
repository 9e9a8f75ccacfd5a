package vector

import (
	"context"
	"sync"
)

// Store holds indexes by name. It is safe for concurrent use.
type Store struct {
	qdrant *qdrantServer // nil for exact search

	mu      sync.Mutex
	indexes map[string]heldIndex
}

// Open returns a store in Qdrant, without waiting for it, or one in process if the URL is empty.
// The URL is http(s)://[:api-key@]host[:port][/collection-prefix].
func Open(qdrantURL string) (*Store, error) {
	store := &Store{indexes: map[string]heldIndex{}}
	if qdrantURL == "" {
		return store, nil
	}
	var err error
	if store.qdrant, err = newQdrantServer(qdrantURL); err != nil {
		return nil, err
	}
	return store, nil
}

// Index returns the index of this name, which is a few lower-case letters and digits.
func (s *Store) Index(name string) Index {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.indexes[name] == nil {
		if s.Shared() {
			s.indexes[name] = &qdrantIndex{server: s.qdrant, collection: s.qdrant.collection(name)}
		} else {
			s.indexes[name] = &exactIndex{}
		}
	}
	return s.indexes[name]
}

// DropOthers removes every index but one. Any that is still in use is then as good as new.
func (s *Store) DropOthers(ctx context.Context, keep string) error {
	s.mu.Lock()
	for name, index := range s.indexes {
		if name != keep {
			index.forget()
		}
	}
	s.mu.Unlock()
	if !s.Shared() {
		return nil
	}
	return s.qdrant.dropOthers(ctx, keep)
}

// Shared reports whether other processes see the same indexes, which then outlive this one.
func (s *Store) Shared() bool { return s.qdrant != nil }

// Close hangs up on Qdrant.
func (s *Store) Close() error {
	if !s.Shared() {
		return nil
	}
	return s.qdrant.close()
}

type heldIndex interface {
	Index
	// forget drops what this process holds of the index.
	forget()
}
