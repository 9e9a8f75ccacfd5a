package model

import "slices"

// Explanation says why someone has a right, or lacks it.
type Explanation struct {
	Allowed bool
	// Reason is a value of the API's AccessReason.
	Reason string
	Source *Tweet
	// Group is, for GROUP_MEMBER, the first listed group that they belong to.
	Group GroupID
}

// CanAbout answers canViewTweet and canEditTweet. The subject is Nobody when the question leaves it out.
func (w *World) CanAbout(asker, subject UserID, right Right, id TweetID) (bool, Outcome) {
	tweet := w.Tweet(id)
	switch claim := Claim(asker, subject); {
	case claim == OK:
		return w.Can(asker, right, tweet), OK
	case tweet == nil || tweet.Author != asker:
		return false, claim
	case w.restsOnOthersList(asker, subject, right, tweet):
		return false, Forbidden
	default:
		return w.explain(asker, subject, right, tweet).Allowed, OK
	}
}

// Explain answers whoever set the list that applies, or the author where none does. It gives nil for a tweet that is
// missing or hidden.
func (w *World) Explain(asker, subject UserID, right Right, id TweetID) (*Explanation, Outcome) {
	tweet := w.Visible(asker, id)
	if asker == Nobody || tweet == nil {
		return nil, signedIn(asker)
	}
	source := tweet.Source(right)
	if source == nil && tweet.Author != asker || w.restsOnOthersList(asker, subject, right, tweet) {
		return nil, Forbidden
	}
	return w.explain(asker, subject, right, tweet), OK
}

func (w *World) explain(asker, subject UserID, right Right, tweet *Tweet) *Explanation {
	reason, group := w.reason(subject, right, tweet)
	allowed := w.allowedButForBlocks(subject, right, tweet)
	// A block between two other people is none of the asker's business.
	withAuthor := asker == tweet.Author && w.Parted(subject, asker)
	withStarter := right == Edit && (asker == tweet.Starter() || asker == subject) && w.Parted(subject, tweet.Starter())
	// Of two reasons, one that stops them from seeing the tweet comes first.
	if allowed && (withAuthor || withStarter) || reason == "HIDDEN" && (withAuthor || withStarter && subject == tweet.Author) {
		allowed, reason, group = false, "BLOCKED", 0
	}
	return &Explanation{Allowed: allowed, Reason: reason, Source: tweet.Source(right), Group: group}
}

func (w *World) restsOnOthersList(asker, subject UserID, right Right, tweet *Tweet) bool {
	source := tweet.Source(right)
	if source != nil && source.Setter(right) != asker {
		return true
	}
	// Whether the author, or someone on the edit list, may edit is up to the view list, unless they set that.
	if right == View || subject == asker || subject != tweet.Author && !w.includes(tweet.editList(), subject) {
		return false
	}
	view := tweet.Source(View)
	return view != nil && view.Setter(View) != asker && view.Setter(View) != subject
}

// reason puts what the lists say first, and then what befell the tweet.
func (w *World) reason(subject UserID, right Right, tweet *Tweet) (string, GroupID) {
	reason, group := w.reasonByLists(subject, right, tweet)
	switch {
	case reason == "AUTHOR_ONLY" || reason == "NOT_LISTED" || w.allowedButForBlocks(subject, right, tweet):
		return reason, group
	case !tweet.Detached && !w.InAudience(subject, tweet):
		return "CANNOT_VIEW", 0
	case tweet.Detached || tweet.Placeholder && !w.hiddenFrom(subject, tweet):
		return "REMOVED", 0
	default:
		return "HIDDEN", 0
	}
}

func (w *World) reasonByLists(subject UserID, right Right, tweet *Tweet) (string, GroupID) {
	source := tweet.Source(right)
	switch {
	case subject == tweet.Author:
		return "AUTHOR", 0
	case right == View && tweet.Public():
		return "PUBLIC", 0
	case source == nil:
		return "AUTHOR_ONLY", 0
	case right == View && subject == source.Setter(View):
		return "SOURCE_AUTHOR", 0
	}
	list := source.Permissions[right].List
	switch {
	case !w.includes(list, subject):
		return "NOT_LISTED", 0
	case slices.Contains(list.Users, subject):
		return "LISTED", 0
	default:
		return "GROUP_MEMBER", where(list.Groups, func(id GroupID) bool { return w.IsMember(subject, id) })[0]
	}
}
