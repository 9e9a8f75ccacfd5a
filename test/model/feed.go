package model

import "slices"

// FeedKind names a feed whose order the rules decide. That of RECOMMENDED is the server's to choose.
type FeedKind string

// The feeds that need a sign-in.
const (
	Following FeedKind = "FOLLOWING"
	History   FeedKind = "HISTORY"
	Favorites FeedKind = "FAVORITES"
)

// FeedKinds are all of them.
var FeedKinds = []FeedKind{Following, History, Favorites}

// TopLevel is every tweet that is not a reply and that the viewer may see and has not muted, newest first.
func (w *World) TopLevel(viewer UserID) []*Tweet {
	return w.seenAmong(viewer, where(w.Tweets, func(tweet *Tweet) bool {
		return tweet.Parent == nil && !w.Shuns(viewer, Mute, tweet.Author)
	}))
}

// Feed is the whole of one of the viewer's feeds.
func (w *World) Feed(viewer UserID, kind FeedKind) ([]*Tweet, Outcome) {
	switch kind {
	case History:
		return w.marked(viewer, Clicked), signedIn(viewer)
	case Favorites:
		return w.marked(viewer, Favorited), signedIn(viewer)
	default:
		followed := func(tweet *Tweet) bool { return w.Follows(viewer, tweet.Author) }
		return where(w.TopLevel(viewer), followed), signedIn(viewer)
	}
}

// marked is the tweets that the viewer has marked and may still see, the latest mark first.
func (w *World) marked(viewer UserID, mark Mark) []*Tweet {
	tweets := w.seenAmong(viewer, where(w.Tweets, func(tweet *Tweet) bool { return tweet.Has(viewer, mark) }))
	made := marking{viewer, mark}
	slices.SortFunc(tweets, func(a, b *Tweet) int { return b.marks[made] - a.marks[made] })
	return tweets
}
