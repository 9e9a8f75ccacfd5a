package model

import "slices"

// RemoveTweet lets the author, or an administrator who can view it, erase a tweet. All that is below it is detached.
func (w *World) RemoveTweet(caller UserID, id TweetID) Outcome {
	if outcome := w.mayView(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	if tweet.Placeholder || tweet.Author != caller && !slices.Contains(w.Admins, caller) {
		return Forbidden
	}
	for _, reply := range tweet.Below() {
		if !reply.Detached && reply.Author != caller {
			w.notify(ReplyDetached, reply)
		}
		reply.Detached, reply.Hidden, reply.gone = true, false, reply.Placeholder
		reply.Permissions = Permissions{View: {Own: true}, Edit: {Own: true}}
	}
	tweet.unmakeBowls()
	tweet.gone = true
	w.dropWhatIsGone()
	return OK
}

// unmakeBowls turns the bowls of a footprint into plain replies.
func (t *Tweet) unmakeBowls() {
	for _, reply := range t.replies {
		reply.Bowl, reply.accepted = false, 0
		reply.unmark(func(made marking) bool { return made.mark == Pushed })
	}
}

// erase leaves a placeholder, which dropWhatIsGone keeps only if it is needed.
func (t *Tweet) erase() {
	t.unmakeBowls()
	*t = Tweet{
		ID: t.ID, Author: t.Author, Time: t.Time, Parent: t.Parent, Permissions: t.Permissions, Hidden: t.Hidden,
		Revisions: []Revision{{}}, Placeholder: true, Detached: t.Detached, gone: t.Detached,
		order: t.order, replies: t.replies, keptFrom: t.keptFrom, closed: t.closed, mutedBy: t.mutedBy,
	}
}

// dropWhatIsGone also drops the placeholders that have nothing left below them. Replies come after their parents, so
// one pass backwards does it.
func (w *World) dropWhatIsGone() {
	for _, tweet := range slices.Backward(w.Tweets) {
		tweet.replies = where(tweet.replies, w.exists)
		if tweet.gone = tweet.gone || tweet.Placeholder && !tweet.HasReplies(); tweet.gone {
			delete(w.tweetsByID, tweet.ID)
		}
	}
	w.Tweets = where(w.Tweets, w.exists)
}

func (w *World) exists(tweet *Tweet) bool { return !tweet.gone }
