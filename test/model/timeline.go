package model

import (
	"cmp"
	"slices"
)

// Filter is the conditions that a tweet must all meet. A zero field sets none.
type Filter struct {
	Author   UserID
	Parent   TweetID
	Hashtag  string
	Category string
	Location string
}

func (f Filter) matches(tweet *Tweet) bool {
	text := tweet.Latest()
	return (f.Author == Nobody || f.Author == tweet.Author && !tweet.Placeholder) &&
		(f.Parent == "" || tweet.Parent != nil && !tweet.Parent.gone && f.Parent == tweet.Parent.ID) &&
		(f.Category == "" || f.Category == text.Category) &&
		(f.Location == "" || alike(f.Location, text.Location)) &&
		(f.Hashtag == "" || hasHashtag(text.Hashtags, f.Hashtag))
}

// Timeline is every tweet that matches and that the viewer may see, newest first. Mutes count unless the filter
// names an author or a parent. With a parent it is a list of replies, so placeholders are in it.
func (w *World) Timeline(viewer UserID, filter Filter) []*Tweet {
	if parent := w.Tweet(filter.Parent); parent != nil {
		return where(w.Replies(viewer, parent), filter.matches)
	}
	return w.seenAmong(viewer, where(w.Tweets, func(tweet *Tweet) bool {
		return filter.matches(tweet) && (filter.Author != Nobody || !w.Shuns(viewer, Mute, tweet.Author))
	}))
}

// Replies are the direct replies that the viewer may see, newest first. Placeholders are among them.
func (w *World) Replies(viewer UserID, tweet *Tweet) []*Tweet {
	seen := where(tweet.replies, func(reply *Tweet) bool { return w.Can(viewer, View, reply) })
	slices.SortFunc(seen, NewestFirst)
	return seen
}

// seenAmong makes a list, so it leaves out placeholders, and even the viewer's own drafts.
func (w *World) seenAmong(viewer UserID, tweets []*Tweet) []*Tweet {
	seen := where(tweets, func(tweet *Tweet) bool { return !tweet.Draft && !tweet.Placeholder && w.Can(viewer, View, tweet) })
	slices.SortFunc(seen, NewestFirst)
	return seen
}

// NewestFirst orders tweets by time, and those of one second by when they were stored.
func NewestFirst(a, b *Tweet) int {
	return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(b.order, a.order))
}
