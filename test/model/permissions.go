package model

import "cmp"

// Right is something that a list grants.
type Right int

// The rights.
const (
	View Right = iota
	Edit
)

// Rights are all of them.
var Rights = [...]Right{View, Edit}

// String is the API's name for the right.
func (r Right) String() string { return [...]string{View: "VIEW", Edit: "EDIT"}[r] }

// Setting says who has one right on a tweet. The zero value inherits.
type Setting struct {
	// Own is the inheritance flag turned off.
	Own bool
	List
}

// Permissions are a tweet's setting for each right.
type Permissions [len(Rights)]Setting

// asStored drops each list that was sent with inheritance on.
func (p Permissions) asStored() Permissions {
	var stored Permissions
	for right, setting := range p {
		if setting.Own {
			stored[right] = Setting{Own: true, List: List{}.With(setting.List)}
		}
	}
	return stored
}

// SetPermissions lets the author replace both settings.
func (w *World) SetPermissions(caller UserID, id TweetID, permissions Permissions) Outcome {
	if outcome := w.mayManage(caller, id); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	outcome := w.mayGrant(caller, permissions, tweet.Permissions)
	if outcome == OK {
		tweet.Permissions = permissions.asStored()
	}
	return outcome
}

// mayGrant checks only what is new to each list, so a group may stay that its author could no longer add.
func (w *World) mayGrant(caller UserID, wanted, current Permissions) (outcome Outcome) {
	for right, setting := range wanted.asStored() {
		outcome = cmp.Or(outcome, w.mayName(caller, setting.Without(current[right].List)))
	}
	return outcome
}
