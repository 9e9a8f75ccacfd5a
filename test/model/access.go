package model

// Source is the nearest tweet, going up from this one, that does not inherit the right. It is nil if all do, for a
// draft, whose lists apply only once it is published, and for a detached reply.
func (t *Tweet) Source(right Right) *Tweet {
	if t != nil && t.forAuthorAlone() {
		return nil
	}
	for t != nil && !t.Permissions[right].Own {
		t = t.Parent
	}
	return t
}

// Setter is whoever set the list that this tweet holds.
func (t *Tweet) Setter(right Right) UserID {
	if t.Permissions[right].Keep {
		return t.keptFrom
	}
	return t.Author
}

// Public reports whether its audience is everyone.
func (t *Tweet) Public() bool { return !t.forAuthorAlone() && t.Source(View) == nil }

func (t *Tweet) forAuthorAlone() bool { return t.Draft || t.Detached }

// InAudience goes by the lists alone. A draft's audience is its author, and a detached reply has none.
func (w *World) InAudience(user UserID, tweet *Tweet) bool {
	if tweet.forAuthorAlone() {
		return tweet.Draft && user == tweet.Author
	}
	source := tweet.Source(View)
	return source == nil || user == source.Setter(View) || w.includes(source.Permissions[View].List, user)
}

// Can reports whether the user has the right. Nobody has any on a tweet that is nil or gone.
func (w *World) Can(user UserID, right Right, tweet *Tweet) bool {
	return tweet != nil && !tweet.gone && w.allowedButForBlocks(user, right, tweet) &&
		!w.Parted(user, tweet.Author) && (right == View || !w.Parted(user, tweet.Starter()))
}

// allowedButForBlocks leaves out the user's own blocks, and those of the user.
func (w *World) allowedButForBlocks(user UserID, right Right, tweet *Tweet) bool {
	if right == View {
		return user == tweet.Author || w.InAudience(user, tweet) && !w.hiddenFrom(user, tweet)
	}
	source := tweet.Source(Edit)
	listed := source != nil && w.includes(source.Permissions[Edit].List, user)
	return (user == tweet.Author || listed) && w.InAudience(user, tweet) && !tweet.Placeholder && !w.IsHidden(tweet)
}

// CanReply reports whether the user may answer the tweet.
func (w *World) CanReply(user UserID, tweet *Tweet) bool {
	return user != Nobody && w.Can(user, View, tweet) && w.InAudience(user, tweet) && !tweet.Draft && !tweet.Placeholder &&
		!w.IsHidden(tweet) && !tweet.IsClosed() && !w.Parted(user, tweet.Starter())
}

// Visible finds a tweet, or gives nil for one that is missing or hidden.
func (w *World) Visible(viewer UserID, id TweetID) *Tweet {
	if tweet := w.Tweet(id); w.Can(viewer, View, tweet) {
		return tweet
	}
	return nil
}
