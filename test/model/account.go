package model

import (
	"cmp"
	"fmt"
	"slices"
)

// HasAccount reports whether the user was made, and has not been deleted.
func (w *World) HasAccount(user UserID) bool {
	return user <= w.Users && !slices.Contains(w.Deleted, user)
}

// Name is a user's present user name.
func (w *World) Name(user UserID) string { return cmp.Or(w.names[user], fmt.Sprint("user", user)) }

// Rename gives the caller a name that nobody else has had.
func (w *World) Rename(caller UserID, name string) Outcome {
	if caller != Nobody {
		w.names[caller] = name
	}
	return signedIn(caller)
}

// DeleteAccount erases what is the caller's, and nothing of anyone else's.
func (w *World) DeleteAccount(caller UserID) Outcome {
	if outcome := cmp.Or(signedIn(caller), unless(!slices.Equal(w.Admins, []UserID{caller}), Forbidden)); outcome != OK {
		return outcome
	}
	for _, tweet := range w.Tweets {
		tweet.Hidden = tweet.Hidden || tweet.Starter() == caller && w.blockedOut(tweet)
		tweet.unmark(func(made marking) bool { return made.user == caller })
		if tweet.Author == caller {
			tweet.erase()
		}
	}
	w.dropWhatIsGone()

	for _, group := range w.Groups {
		group.Holds = group.Holds.Without(List{Users: []UserID{caller}})
	}
	for w.deleteAnEmptyGroupOf(caller) {
	}
	w.follows = where(w.follows, func(f follow) bool { return f.follower != caller && f.followee != caller })
	w.shuns = where(w.shuns, func(s shun) bool { return s.user != caller && s.other != caller })
	w.notices = where(w.notices, func(n Notice) bool { return n.actor != caller })
	delete(w.cards, caller)
	w.Deleted = append(w.Deleted, caller)
	return OK
}

func (w *World) deleteAnEmptyGroupOf(owner UserID) bool {
	for _, group := range w.Groups {
		if !group.Deleted && group.Creator == owner && w.holdsNothing(group) {
			group.Deleted = true
			return true
		}
	}
	return false
}

func (w *World) holdsNothing(group *Group) bool {
	return len(group.Holds.Users)+len(w.Undeleted(group.Holds.Groups)) == 0
}
