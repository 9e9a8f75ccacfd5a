package model

import (
	"cmp"
	"slices"
)

type follow struct{ follower, followee UserID }

// SetFollowing has the caller follow a user, or stop. A repeat keeps the first one's place.
func (w *World) SetFollowing(caller, user UserID, following bool) Outcome {
	outcome := cmp.Or(
		signedIn(caller), unless(w.HasAccount(user), NotFound), unless(user != caller || !following, BadInput),
		unless(!w.Parted(caller, user) || !following, Forbidden))
	if outcome != OK || w.Follows(caller, user) == following {
		return outcome
	}
	if following {
		w.follows = slices.Insert(w.follows, 0, follow{caller, user})
	} else {
		w.follows = where(w.follows, func(f follow) bool { return f != follow{caller, user} })
	}
	return OK
}

// Follows reports whether one user follows another.
func (w *World) Follows(follower, followee UserID) bool {
	return slices.Contains(w.follows, follow{follower, followee})
}

// Followers are those who follow a user, the latest first.
func (w *World) Followers(user UserID) (followers []UserID) {
	for _, f := range w.follows {
		if f.followee == user {
			followers = append(followers, f.follower)
		}
	}
	return followers
}

// Followees are those whom a user follows, the latest first.
func (w *World) Followees(user UserID) (followees []UserID) {
	for _, f := range w.follows {
		if f.follower == user {
			followees = append(followees, f.followee)
		}
	}
	return followees
}
