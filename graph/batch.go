package graph

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/social"
)

// forPage resolves a field of one tweet by loading it for the tweet's whole page, once.
func forPage[V any](
	ctx context.Context, tweet *access.Tweet, field string,
	load func(context.Context, *access.Viewer, []*access.Tweet) ([]V, error),
) (V, error) {
	return access.Batch(tweet, field, func(page []*access.Tweet) ([]V, error) {
		return load(ctx, access.ViewerOf(ctx), page)
	})
}

func (r *Resolver) userOfTweet(
	ctx context.Context, tweet *access.Tweet, field string, id func(*access.Tweet) int64,
) (*account.User, error) {
	return access.Batch(tweet, field, func(page []*access.Tweet) ([]*account.User, error) {
		ids := make([]int64, len(page))
		for i, t := range page {
			ids[i] = id(t)
		}
		if err := r.preload(ctx, ids); err != nil {
			return nil, err
		}
		return r.Accounts.ByID(ctx, ids...)
	})
}

func (r *Resolver) countsOf(ctx context.Context, tweet *access.Tweet) (social.Counts, error) {
	return access.Batch(tweet, "counts", func(page []*access.Tweet) ([]social.Counts, error) {
		return r.Engagements.Counts(ctx, page)
	})
}

func (r *Resolver) markOf(ctx context.Context, tweet *access.Tweet) (social.Mark, error) {
	return access.Batch(tweet, "mark", func(page []*access.Tweet) ([]social.Mark, error) {
		return r.Engagements.Marks(ctx, access.ViewerOf(ctx), access.SeqsOf(page))
	})
}
