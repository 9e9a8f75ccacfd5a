package graph

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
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
		return r.Accounts.ByID(ctx, ids...)
	})
}
