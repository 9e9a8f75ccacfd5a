package model

import "time"

// Profile is the private part of what a user says of themselves. The zero value is a new user's.
type Profile struct {
	// Birthday is as 1990-05-17, or empty.
	Birthday  string
	HidesAges bool
	OptedOut  bool
}

// ProfilePatch is a change to a profile. A nil field stays as it is, and an empty birthday is cleared.
type ProfilePatch struct {
	Birthday  *string
	ShowAges  *bool
	Matchable *bool
}

// Profile is a user's.
func (w *World) Profile(user UserID) Profile { return w.profiles[user] }

// UpdateProfile changes the caller's.
func (w *World) UpdateProfile(caller UserID, patch ProfilePatch) Outcome {
	if caller != Nobody {
		was := w.Profile(caller)
		w.profiles[caller] = Profile{
			Birthday:  or(patch.Birthday, was.Birthday),
			HidesAges: !or(patch.ShowAges, !was.HidesAges), OptedOut: !or(patch.Matchable, !was.OptedOut),
		}
	}
	return signedIn(caller)
}

// Age is how old the author was at a footprint, in UTC, or nil if there is no such age or the viewer may not know it.
func (w *World) Age(viewer UserID, tweet *Tweet) *int {
	profile := w.Profile(tweet.Author)
	born, err := time.Parse(time.DateOnly, profile.Birthday)
	if err != nil || !tweet.IsFootprint() || profile.HidesAges && viewer != tweet.Author {
		return nil
	}
	then := time.Unix(tweet.Footprint.OccurAt, 0).UTC()
	age := then.Year() - born.Year()
	if then.Format("01-02") < born.Format("01-02") {
		age--
	}
	if age < 0 {
		return nil
	}
	return &age
}
