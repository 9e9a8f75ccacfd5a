package model

import (
	"cmp"
	"slices"
)

// LifeOrder orders footprints by when they happened, and those of one moment by when they were published.
func LifeOrder(a, b *Tweet) int {
	return cmp.Or(cmp.Compare(a.Footprint.OccurAt, b.Footprint.OccurAt), cmp.Compare(a.order, b.order))
}

// Storybook is a user's published footprints that the viewer may see, in life order.
func (w *World) Storybook(viewer, user UserID) []*Tweet {
	return w.footprintsOf(user, func(tweet *Tweet) bool { return !tweet.Draft && w.Can(viewer, View, tweet) })
}

// Drafts are a user's, the latest in life first.
func (w *World) Drafts(user UserID) []*Tweet {
	drafts := w.footprintsOf(user, func(tweet *Tweet) bool { return tweet.Draft })
	slices.Reverse(drafts)
	return drafts
}

func (w *World) footprintsOf(user UserID, keep func(*Tweet) bool) []*Tweet {
	kept := where(w.Tweets, func(tweet *Tweet) bool { return tweet.Author == user && tweet.IsFootprint() && keep(tweet) })
	slices.SortFunc(kept, LifeOrder)
	return kept
}

// Neighbours are the footprints on either side of one, in the storybook that the viewer sees. Either may be nil.
func (w *World) Neighbours(viewer UserID, tweet *Tweet) (previous, next *Tweet) {
	if !tweet.IsFootprint() {
		return nil, nil
	}
	for _, other := range w.Storybook(viewer, tweet.Author) {
		if order := LifeOrder(other, tweet); order < 0 {
			previous = other
		} else if order > 0 {
			return previous, other
		}
	}
	return previous, nil
}
