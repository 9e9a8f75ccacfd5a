package model

import (
	"cmp"
	"slices"
)

// Way is a block or a mute, by the name of the mutation that makes it.
type Way string

// The ways.
const (
	Block Way = "blockUser"
	Mute  Way = "muteUser"
)

type shun struct {
	way         Way
	user, other UserID
}

// SetShun has the caller block or mute a user, or stop. A block ends their follows of each other.
func (w *World) SetShun(caller UserID, way Way, other UserID, on bool) Outcome {
	outcome := cmp.Or(signedIn(caller), unless(w.HasAccount(other), NotFound), unless(other != caller || !on, BadInput))
	if outcome != OK || w.Shuns(caller, way, other) == on {
		return outcome
	}
	if w.shuns = where(w.shuns, func(s shun) bool { return s != shun{way, caller, other} }); on {
		w.shuns = slices.Insert(w.shuns, 0, shun{way, caller, other})
	}
	w.follows = where(w.follows, func(f follow) bool { return !w.Parted(f.follower, f.followee) })
	return OK
}

// Shuns reports whether a user blocks, or mutes, another.
func (w *World) Shuns(user UserID, way Way, other UserID) bool {
	return slices.Contains(w.shuns, shun{way, user, other})
}

// Parted reports whether either blocks the other.
func (w *World) Parted(a, b UserID) bool { return w.Shuns(a, Block, b) || w.Shuns(b, Block, a) }

// Shunned are those whom a user blocks, or mutes, the latest first.
func (w *World) Shunned(user UserID, way Way) (others []UserID) {
	for _, s := range w.shuns {
		if s.user == user && s.way == way {
			others = append(others, s.other)
		}
	}
	return others
}
