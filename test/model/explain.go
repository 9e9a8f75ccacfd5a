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
		return w.Can(subject, right, tweet), OK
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
	reason, group := w.reason(subject, right, tweet)
	allowed := w.listsAllow(subject, right, tweet)
	// A block between two other people is none of the asker's business.
	if allowed && asker == tweet.Author && w.Parted(subject, asker) {
		allowed, reason, group = false, "BLOCKED", 0
	}
	return &Explanation{Allowed: allowed, Reason: reason, Source: source, Group: group}, OK
}

func (w *World) restsOnOthersList(asker, subject UserID, right Right, tweet *Tweet) bool {
	source := tweet.Source(right)
	if source == nil {
		return false
	}
	// Whether someone on the edit list may edit is up to the view list.
	viewDecides := right == Edit && subject != tweet.Author && w.includes(source.Permissions[Edit].List, subject)
	return source.Author != asker || viewDecides && w.restsOnOthersList(asker, subject, View, tweet)
}

func (w *World) reason(subject UserID, right Right, tweet *Tweet) (string, GroupID) {
	source := tweet.Source(right)
	switch {
	case subject == tweet.Author:
		return "AUTHOR", 0
	case tweet.Draft:
		return "AUTHOR_ONLY", 0
	case source == nil && right == View:
		return "PUBLIC", 0
	case source == nil:
		return "AUTHOR_ONLY", 0
	case right == View && subject == source.Author:
		return "SOURCE_AUTHOR", 0
	}
	list := source.Permissions[right].List
	switch {
	case !w.includes(list, subject):
		return "NOT_LISTED", 0
	case !w.listsAllow(subject, View, tweet):
		return "CANNOT_VIEW", 0
	case slices.Contains(list.Users, subject):
		return "LISTED", 0
	default:
		return "GROUP_MEMBER", where(list.Groups, func(id GroupID) bool { return w.IsMember(subject, id) })[0]
	}
}
