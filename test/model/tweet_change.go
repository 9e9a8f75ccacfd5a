package model

import "cmp"

// NewTweet is what a person gives to post, with the two things that only the server can choose.
type NewTweet struct {
	Text
	Parent      TweetID
	Permissions Permissions
	Images      []ImageID
	// Claimed is the optional authorId.
	Claimed UserID

	ID   TweetID
	Time int64
}

// AnyVersion is an expected version that is left out.
const AnyVersion = 0

// StoreTweet adds a tweet with no checks, as an import does.
func (w *World) StoreTweet(author UserID, input NewTweet) *Tweet {
	w.everStored++
	tweet := &Tweet{
		ID: input.ID, Author: author, Time: input.Time, Parent: w.Tweet(input.Parent),
		Permissions: input.Permissions.asStored(), order: w.everStored, marks: map[marking]int{},
	}
	w.revise(tweet, author, input.Text, input.Images, nil)
	if tweet.Parent != nil {
		tweet.Parent.replies = append(tweet.Parent.replies, tweet)
	}
	w.Tweets, w.tweetsByID[tweet.ID] = append(w.Tweets, tweet), tweet
	return tweet
}

// StoredInOrder corrects the order of the latest tweets, which the model heard of in another.
func (w *World) StoredInOrder(ids []TweetID) {
	for _, id := range ids {
		w.everStored++
		w.Tweet(id).order = w.everStored
	}
}

// CreateTweet posts a tweet, or a reply to one that the caller may answer.
func (w *World) CreateTweet(caller UserID, input NewTweet) Outcome {
	outcome := cmp.Or(Claim(caller, input.Claimed), input.Permissions.wellFormedForNew(), signedIn(caller),
		hasSubstance(input.Text, input.Images))
	if input.Parent != "" {
		outcome = cmp.Or(outcome, w.mayReply(caller, input.Parent))
	}
	outcome = cmp.Or(outcome,
		w.mayGrant(caller, input.Permissions, Permissions{}), w.mayAttach(caller, input.Images, nil))
	if outcome == OK {
		w.acceptNamed(caller, w.StoreTweet(caller, input).Permissions, Permissions{})
	}
	return outcome
}

// EditTweet lets an editor change the text, and the author the images too.
func (w *World) EditTweet(caller UserID, id TweetID, patch Patch, expectedVersion int) Outcome {
	if outcome := w.mayView(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	text, images := tweet.Latest().patched(patch), or(patch.Images, tweet.Images)
	outcome := cmp.Or(
		unless(w.Can(caller, Edit, tweet) && (patch.Images == nil || caller == tweet.Author), Forbidden),
		tweet.isAt(expectedVersion), tweet.mayHave(text, images), w.mayAttach(caller, images, tweet.Pictures()))
	if outcome == OK {
		w.revise(tweet, caller, text, images, tweet.Latest().Mentions)
	}
	return outcome
}

// RestoreRevision lets the author bring back the text of a version. The images stay as they are.
func (w *World) RestoreRevision(caller UserID, id TweetID, version, expectedVersion int) Outcome {
	if outcome := w.mayManage(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	outcome := cmp.Or(unless(w.Can(caller, Edit, tweet), Forbidden),
		unless(1 <= version && version <= tweet.Version(), NotFound), tweet.isAt(expectedVersion))
	if outcome != OK {
		return outcome
	}
	text := tweet.Revisions[version-1].Text
	if outcome = tweet.mayHave(text, tweet.Images); outcome == OK {
		w.revise(tweet, caller, text, tweet.Images, tweet.Revisions[version-1].Mentions)
	}
	return outcome
}

func (w *World) mayView(caller UserID, id TweetID) Outcome {
	return cmp.Or(signedIn(caller), unless(w.Can(caller, View, w.Tweet(id)), NotFound))
}

// mayRespond guards marks, which neither a draft nor a placeholder can have.
func (w *World) mayRespond(caller UserID, id TweetID) Outcome {
	if outcome := w.mayViewPublished(caller, id); outcome != OK {
		return outcome
	}
	return unless(!w.Tweet(id).Placeholder, Forbidden)
}

func (w *World) mayReply(caller UserID, id TweetID) Outcome {
	return cmp.Or(w.mayViewPublished(caller, id), unless(w.CanReply(caller, w.Tweet(id)), Forbidden))
}

func (w *World) mayViewPublished(caller UserID, id TweetID) Outcome {
	if outcome := w.mayView(caller, id); outcome != OK {
		return outcome
	}
	return unless(!w.Tweet(id).Draft, BadInput)
}

// mayManage guards what only the author may do.
func (w *World) mayManage(caller UserID, id TweetID) Outcome {
	if outcome := w.mayView(caller, id); outcome != OK {
		return outcome
	}
	return unless(w.Tweet(id).Author == caller, Forbidden)
}

func (t *Tweet) isAt(expectedVersion int) Outcome {
	return unless(expectedVersion == AnyVersion || expectedVersion == t.Version(), Conflict)
}
