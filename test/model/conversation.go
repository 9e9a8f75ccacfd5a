package model

import "slices"

// Root is the top-level tweet of the conversation. It is nil for a detached reply, which is in none.
func (t *Tweet) Root() *Tweet {
	if t.Detached {
		return nil
	}
	for t.Parent != nil {
		t = t.Parent
	}
	return t
}

// Starter is whoever began the conversation, or Nobody.
func (t *Tweet) Starter() UserID {
	if root := t.Root(); root != nil {
		return root.Author
	}
	return Nobody
}

// Below is every reply under the tweet, each before its own replies.
func (t *Tweet) Below() []*Tweet { return t.appendBelow(nil) }

func (t *Tweet) appendBelow(below []*Tweet) []*Tweet {
	for _, reply := range t.replies {
		below = reply.appendBelow(append(below, reply))
	}
	return below
}

// IsClosed reports whether its conversation takes no replies.
func (t *Tweet) IsClosed() bool { return !t.Detached && t.Root().closed }

// IsMutedBy reports whether the user mutes its conversation.
func (t *Tweet) IsMutedBy(user UserID) bool {
	return !t.Detached && slices.Contains(t.Root().mutedBy, user)
}

// IsHidden reports whether the starter has hidden the reply, or blocks its author.
func (w *World) IsHidden(tweet *Tweet) bool { return tweet.Hidden || w.blockedOut(tweet) }

func (w *World) blockedOut(tweet *Tweet) bool {
	return len(w.shuns) > 0 && w.Shuns(tweet.Starter(), Block, tweet.Author)
}

func (w *World) hiddenFrom(user UserID, tweet *Tweet) bool {
	return w.blockedOut(tweet) || tweet.Hidden && user != tweet.Starter()
}

// SetHidden lets the starter hide a reply, or show it again.
func (w *World) SetHidden(caller UserID, id TweetID, on bool) Outcome {
	if outcome := w.mayModerate(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	if tweet.Parent == nil {
		return BadInput
	}
	tweet.Hidden = on
	return OK
}

// SetClosed lets the starter close a conversation, or open it again.
func (w *World) SetClosed(caller UserID, id TweetID, on bool) Outcome {
	outcome := w.mayModerate(caller, id)
	if outcome == OK {
		w.Tweet(id).Root().closed = on
	}
	return outcome
}

// SetConversationMuted has the caller mute a conversation, or stop.
func (w *World) SetConversationMuted(caller UserID, id TweetID, on bool) Outcome {
	if outcome := w.mayViewConversation(caller, id); outcome != OK {
		return outcome
	}
	root := w.Tweet(id).Root()
	if root.mutedBy = difference(root.mutedBy, []UserID{caller}); on {
		root.mutedBy = append(root.mutedBy, caller)
	}
	return OK
}

func (w *World) mayViewConversation(caller UserID, id TweetID) Outcome {
	if outcome := w.mayViewPublished(caller, id); outcome != OK {
		return outcome
	}
	return unless(!w.Tweet(id).Detached, Forbidden)
}

func (w *World) mayModerate(caller UserID, id TweetID) Outcome {
	if outcome := w.mayViewConversation(caller, id); outcome != OK {
		return outcome
	}
	return unless(w.Tweet(id).Starter() == caller, Forbidden)
}
