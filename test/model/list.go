package model

import (
	"cmp"
	"slices"
)

// List is some users and groups: those that a group holds, or those that a tweet grants a right to.
type List struct {
	Users  []UserID
	Groups []GroupID
}

// With adds another list, giving each id once and in order.
func (l List) With(other List) List {
	return List{Users: union(l.Users, other.Users), Groups: union(l.Groups, other.Groups)}
}

// Without takes another list away.
func (l List) Without(other List) List {
	return List{Users: difference(l.Users, other.Users), Groups: difference(l.Groups, other.Groups)}
}

func union[T cmp.Ordered](a, b []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func difference[T comparable](a, b []T) []T {
	return where(a, func(id T) bool { return !slices.Contains(b, id) })
}

// includes reports whether the list names the user, or a group that they are a member of.
func (w *World) includes(list List, user UserID) bool {
	return slices.Contains(list.Users, user) ||
		slices.ContainsFunc(list.Groups, func(id GroupID) bool { return w.IsMember(user, id) })
}

// mayName checks what a person adds to a list: users must exist, and groups be readable.
func (w *World) mayName(caller UserID, added List) Outcome {
	unknown := slices.ContainsFunc(added.Users, func(id UserID) bool { return !w.HasAccount(id) })
	unreadable := slices.ContainsFunc(added.Groups, func(id GroupID) bool { return !w.CanRead(caller, id) })
	return unless(!unknown && !unreadable, NotFound)
}
