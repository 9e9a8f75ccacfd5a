// Package live tells subscribers of changes.
package live

import "github.com/pharos-server/pharos/internal/access"

// Change is what became of a watched tweet.
type Change struct {
	ID    string
	Tweet *access.Tweet
}

// Hub serves subscriptions.
type Hub struct{}
