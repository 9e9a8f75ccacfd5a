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
	// Keep and Show are keepAudience and showViewList, so only a view setting has them.
	Keep, Show bool
}

// Permissions are a tweet's setting for each right.
type Permissions [len(Rights)]Setting

// asStored drops what was sent with inheritance on.
func (p Permissions) asStored() Permissions {
	var stored Permissions
	for right, setting := range p {
		if setting.Own {
			stored[right] = Setting{Own: true, List: List{}.With(setting.List), Show: setting.Show}
		}
	}
	return stored
}

// wellFormed refuses a view list that would be dropped, and a wish both to keep an audience and to inherit one.
func (p Permissions) wellFormed() Outcome {
	view := p[View]
	listed := len(view.Users)+len(view.Groups) > 0
	return unless((view.Own || !listed && !view.Keep) && (!view.Keep || !listed), BadInput)
}

func (p Permissions) wellFormedForNew() Outcome {
	return cmp.Or(p.wellFormed(), unless(!p[View].Keep, BadInput))
}

// Settings are the permissions as the author reads them, which hide a kept list.
func (t *Tweet) Settings() Permissions {
	settings := t.Permissions
	if t.Kept() {
		settings[View] = Setting{Own: true, Keep: true}
	}
	return settings
}

// SetPermissions lets the author replace both settings, while in the audience. Anyone may let their kept reply inherit.
func (w *World) SetPermissions(caller UserID, id TweetID, wanted Permissions) Outcome {
	if outcome := cmp.Or(wanted.wellFormed(), w.mayManage(caller, id)); outcome != OK {
		return outcome
	}
	tweet := w.Tweet(id)
	outcome := cmp.Or(
		unless(w.InAudience(caller, tweet) || tweet.Kept() && !wanted[View].Own, Forbidden),
		unless(tweet.Kept() || !wanted[View].Keep, BadInput), w.mayGrant(caller, wanted, tweet.Settings()))
	if outcome != OK {
		return outcome
	}
	stored, editors := wanted.asStored(), tweet.editList()
	w.acceptNamed(caller, stored, tweet.Settings())
	if wanted[View].Keep {
		stored[View] = tweet.Permissions[View]
	}
	source := or(tweet.Source(View), Tweet{})
	if tweet.Permissions = stored; source.Permissions[View].Own && tweet.Public() {
		w.keepPrivateReplies(tweet, source.Permissions[View], source.Setter(View))
	}
	w.tellOfEditors(tweet, editors)
	return OK
}

// acceptNamed has the caller accept the groups that are new to each list.
func (w *World) acceptNamed(caller UserID, stored, before Permissions) {
	for right, setting := range stored {
		w.accept(caller, setting.Without(before[right].List).Groups...)
	}
}

// mayGrant checks only what is new to each list, so a group may stay that its author could no longer add.
func (w *World) mayGrant(caller UserID, wanted, current Permissions) (outcome Outcome) {
	for right, setting := range wanted.asStored() {
		outcome = cmp.Or(outcome, w.mayName(caller, setting.Without(current[right].List)))
	}
	return outcome
}
