package model

import (
	"slices"
	"strconv"
)

// GroupID counts from 1. Zero is none.
type GroupID int

// MarshalText makes the id a string in JSON, as the API does.
func (id GroupID) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(int(id))), nil }

// Group is a named group.
type Group struct {
	ID      GroupID
	Name    string
	Creator UserID
	// Holds may still name groups that have been deleted.
	Holds      List
	MadeInside GroupID
	Deleted    bool

	// accepted and left are who has done so. Nobody left longer ago than a test lasts.
	accepted, left []UserID
}

// Group finds a group, or gives nil for one that was deleted or never made.
func (w *World) Group(id GroupID) *Group {
	if id < 1 || int(id) > len(w.Groups) || w.Groups[id-1].Deleted {
		return nil
	}
	return w.Groups[id-1]
}

// Undeleted keeps the groups that exist.
func (w *World) Undeleted(ids []GroupID) []GroupID {
	return where(ids, func(id GroupID) bool { return w.Group(id) != nil })
}

// IsMember reports whether the group lists the user, or holds at any depth a group that does.
func (w *World) IsMember(user UserID, id GroupID) bool {
	group := w.Group(id)
	return group != nil && w.includes(group.Holds, user)
}

// Members lists the users of a group and of every group inside it, by id.
func (w *World) Members(id GroupID) []UserID {
	group := w.Group(id)
	if group == nil {
		return nil
	}
	members := group.Holds.Users
	for _, inner := range group.Holds.Groups {
		members = union(members, w.Members(inner))
	}
	return members
}

// CanRead reports whether the user created the group or is a member.
func (w *World) CanRead(user UserID, id GroupID) bool {
	group := w.Group(id)
	return group != nil && (group.Creator == user || w.IsMember(user, id))
}

// Readable keeps the groups that the user may read.
func (w *World) Readable(user UserID, ids []GroupID) []GroupID {
	return where(ids, func(id GroupID) bool { return w.CanRead(user, id) })
}

// AcceptedBy reports whether the user made the group, accepted it or used it.
func (g *Group) AcceptedBy(user UserID) bool { return slices.Contains(g.accepted, user) }

// Listed keeps the groups that the user may read, and that no block hides from them.
func (w *World) Listed(user UserID, ids []GroupID) []GroupID {
	return where(w.Readable(user, ids), func(id GroupID) bool {
		group := w.Group(id)
		chosen := slices.Contains(group.Holds.Users, user) || group.AcceptedBy(user)
		return !w.Shuns(user, Block, group.Creator) && (chosen || !w.Shuns(group.Creator, Block, user))
	})
}

// GroupIDs lists every id that has been given out.
func (w *World) GroupIDs() []GroupID {
	ids := make([]GroupID, len(w.Groups))
	for i, group := range w.Groups {
		ids[i] = group.ID
	}
	return ids
}

// ParentGroup is the group that this one was made inside, while that still holds it; otherwise zero.
func (w *World) ParentGroup(group *Group) GroupID {
	if parent := w.Group(group.MadeInside); parent != nil && slices.Contains(parent.Holds.Groups, group.ID) {
		return parent.ID
	}
	return 0
}

// Encloses reports whether inner is outer itself, or is inside it at any depth.
func (w *World) Encloses(outer, inner GroupID) bool {
	group := w.Group(outer)
	return group != nil && (outer == inner || w.anyEncloses(group.Holds.Groups, inner))
}

func (w *World) anyEncloses(outers []GroupID, inner GroupID) bool {
	return slices.ContainsFunc(outers, func(outer GroupID) bool { return w.Encloses(outer, inner) })
}
