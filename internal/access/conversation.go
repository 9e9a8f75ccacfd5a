package access

import (
	"context"

	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
)

// Roots reads the tweet that began each record's conversation, or nil if that has been removed.
func (f *Facts) Roots(ctx context.Context, at cache.Snapshot, records []*Record) ([]*Record, error) {
	return f.above(ctx, at, records, (*Record).Conversation)
}

// Conversation is what a viewer may know of the conversation that a tweet is in.
type Conversation struct{ IsClosed, ViewerBegan, ViewerMutes bool }

// Conversations gives each tweet's. A reply that has been detached is in none.
func (d *Door) Conversations(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]Conversation, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]Conversation, error) {
		seqs := make([]int64, len(tweets))
		for i, tweet := range tweets {
			if tweet.Visibility != Detached {
				seqs[i] = tweet.Conversation()
			}
		}
		roots, err := d.Records(ctx, j.at, seqs)
		if err != nil {
			return nil, err
		}
		shuns, err := j.shuns(ctx)
		conversations := make([]Conversation, len(tweets))
		for i, root := range roots {
			if root != nil {
				conversations[i] = Conversation{root.IsClosed, j.wrote(root), idset.Has(shuns.MutedConversations, root.Seq)}
			}
		}
		return conversations, err
	})
}
