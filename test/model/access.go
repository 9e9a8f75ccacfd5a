package model

// Source is the nearest tweet, going up from this one, that does not inherit the right. It is nil if all do, and
// for a draft, whose lists apply only once it is published.
func (t *Tweet) Source(right Right) *Tweet {
	if t != nil && t.Draft {
		return nil
	}
	for t != nil && !t.Permissions[right].Own {
		t = t.Parent
	}
	return t
}

// Can reports whether the user has the right. Nobody has any on a nil tweet.
func (w *World) Can(user UserID, right Right, tweet *Tweet) bool {
	return w.listsAllow(user, right, tweet) && !w.Parted(user, tweet.Author)
}

func (w *World) listsAllow(user UserID, right Right, tweet *Tweet) bool {
	if tweet == nil {
		return false
	}
	if user == tweet.Author {
		return true
	}
	if tweet.Draft {
		return false
	}
	source := tweet.Source(right)
	if right == View {
		return source == nil || user == source.Author || w.includes(source.Permissions[View].List, user)
	}
	return source != nil && w.includes(source.Permissions[Edit].List, user) && w.listsAllow(user, View, tweet)
}

// Visible finds a tweet, or gives nil for one that is missing or hidden.
func (w *World) Visible(viewer UserID, id TweetID) *Tweet {
	if tweet := w.Tweet(id); w.Can(viewer, View, tweet) {
		return tweet
	}
	return nil
}
