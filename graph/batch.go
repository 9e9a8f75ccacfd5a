package graph

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/idset"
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
	if tweet.IsRemoved() {
		return social.Counts{}, nil
	}
	return access.Batch(tweet, "counts", func(page []*access.Tweet) ([]social.Counts, error) {
		return r.Engagements.Counts(ctx, page)
	})
}

func (r *Resolver) markOf(ctx context.Context, tweet *access.Tweet) (mark social.Mark, _ error) {
	if tweet.IsRemoved() {
		return mark, nil
	}
	return access.Batch(tweet, "mark", func(page []*access.Tweet) ([]social.Mark, error) {
		return r.Engagements.Marks(ctx, access.ViewerOf(ctx), access.SeqsOf(page))
	})
}

// disclosures also reads together the people and groups that they name.
func (r *Resolver) disclosures(ctx context.Context, viewer *access.Viewer, page []*access.Tweet) ([]*access.Disclosure, error) {
	disclosures, err := r.Door.Disclosures(ctx, viewer, page)
	if err != nil {
		return nil, err
	}
	var setters, groups []int64
	for _, d := range disclosures {
		if d != nil {
			setters, groups = append(setters, d.SetterID), append(groups, d.ViewerGroupIDs...)
		}
	}
	if _, err := r.Groups.ByID(ctx, viewer, idset.Of(groups)...); err != nil {
		return nil, err
	}
	_, err = r.Accounts.ByID(ctx, setters...)
	return disclosures, err
}

// firstGroups gives the first of some groups that the caller may read.
func (r *Resolver) firstGroups(ctx context.Context, ids []int64, limit int) ([]*group.Group, error) {
	return firstOf(limit, func() ([]*group.Group, error) { return r.Groups.ByID(ctx, access.ViewerOf(ctx), ids...) })
}

// preloadMentioned reads together the users whom a page's tweets mention.
func (r *Resolver) preloadMentioned(ctx context.Context, _ *access.Viewer, page []*access.Tweet) ([]struct{}, error) {
	var ids []int64
	for _, tweet := range page {
		ids = append(ids, tweet.Mentions.Decode().IDs()...)
	}
	_, err := r.Accounts.ByID(ctx, ids...)
	return make([]struct{}, len(page)), err
}

func (r *Resolver) conversationOf(ctx context.Context, tweet *access.Tweet) (access.Conversation, error) {
	return forPage(ctx, tweet, "conversation", r.Door.Conversations)
}
