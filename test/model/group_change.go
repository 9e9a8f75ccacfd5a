package model

import (
	"cmp"
	"slices"
)

// NewGroup is what a person gives to make a group.
type NewGroup struct {
	Name   string
	Holds  List
	Parent GroupID
	// Claimed is the optional creatorId.
	Claimed UserID
}

// StoreGroup adds a group with no checks, as an import does.
func (w *World) StoreGroup(creator UserID, input NewGroup) GroupID {
	id := GroupID(len(w.Groups) + 1)
	w.Groups = append(w.Groups,
		&Group{ID: id, Name: input.Name, Creator: creator, Holds: List{}.With(input.Holds), MadeInside: input.Parent})
	w.accept(creator, id)
	if parent := w.Group(input.Parent); parent != nil {
		parent.Holds = parent.Holds.With(List{Groups: []GroupID{id}})
	}
	return id
}

// CreateGroup makes a group, which gets the next id.
func (w *World) CreateGroup(caller UserID, input NewGroup) (GroupID, Outcome) {
	outcome := cmp.Or(signedIn(caller), Claim(caller, input.Claimed), notBlank(input.Name))
	if input.Parent != 0 {
		outcome = cmp.Or(outcome, w.mayChange(caller, input.Parent))
	}
	outcome = cmp.Or(outcome, w.mayHold(caller, input.Parent, input.Holds, nil))
	if outcome != OK {
		return 0, outcome
	}
	w.accept(caller, input.Holds.Groups...)
	return w.StoreGroup(caller, input), OK
}

// AddMembers puts users and groups into a group. Those that are there already are not checked again.
func (w *World) AddMembers(caller UserID, id GroupID, members List) Outcome {
	return w.changeGroup(caller, id, func(group *Group) Outcome {
		added := members.Without(List{Users: group.Holds.Users, Groups: w.Undeleted(group.Holds.Groups)})
		outcome := w.mayHold(caller, id, added, group.left)
		if outcome == OK {
			w.accept(caller, added.Groups...)
			group.left = difference(group.left, added.Users)
			group.Holds = group.Holds.With(members)
		}
		return outcome
	})
}

// RemoveMembers takes out whichever of the users and groups are there.
func (w *World) RemoveMembers(caller UserID, id GroupID, members List) Outcome {
	return w.changeGroup(caller, id, func(group *Group) Outcome {
		group.Holds = group.Holds.Without(members)
		return OK
	})
}

// RenameGroup gives a group another name.
func (w *World) RenameGroup(caller UserID, id GroupID, name string) Outcome {
	return w.changeGroup(caller, id, func(group *Group) Outcome {
		outcome := notBlank(name)
		if outcome == OK {
			group.Name = name
		}
		return outcome
	})
}

// HandOverGroup makes a member the creator.
func (w *World) HandOverGroup(caller UserID, id GroupID, heir UserID) Outcome {
	return w.changeGroup(caller, id, func(group *Group) Outcome {
		if !w.IsMember(heir, id) {
			return BadInput
		}
		if w.Parted(caller, heir) {
			return Forbidden
		}
		group.Creator = heir
		return OK
	})
}

// AssignOwner lets an administrator give a member a group whose owner is deleted.
func (w *World) AssignOwner(caller UserID, id GroupID, heir UserID) Outcome {
	group := w.Group(id)
	outcome := cmp.Or(signedIn(caller), unless(slices.Contains(w.Admins, caller), Forbidden),
		unless(group != nil && !w.HasAccount(group.Creator), NotFound), unless(w.IsMember(heir, id), BadInput))
	if outcome == OK {
		group.Creator = heir
	}
	return outcome
}

// AcceptGroup has the caller accept a group that they may read.
func (w *World) AcceptGroup(caller UserID, id GroupID) Outcome {
	outcome := w.mayRead(caller, id)
	if outcome == OK {
		w.accept(caller, id)
	}
	return outcome
}

func (w *World) accept(user UserID, ids ...GroupID) {
	for _, id := range ids {
		w.Group(id).accepted = union(w.Group(id).accepted, []UserID{user})
	}
}

// RemoveGroup deletes a group.
func (w *World) RemoveGroup(caller UserID, id GroupID) Outcome {
	return w.changeGroup(caller, id, func(group *Group) Outcome {
		group.Deleted = true
		return OK
	})
}

// LeaveGroup takes the caller out of a group, unless they are in it only through a nested one.
func (w *World) LeaveGroup(caller UserID, id GroupID) Outcome {
	if outcome := w.mayRead(caller, id); outcome != OK {
		return outcome
	}
	group := w.Group(id)
	if w.IsMember(caller, id) && !slices.Contains(group.Holds.Users, caller) {
		return Forbidden
	}
	leaver := []UserID{caller}
	if group.Holds = group.Holds.Without(List{Users: leaver}); group.Creator != caller {
		group.accepted, group.left = difference(group.accepted, leaver), union(group.left, leaver)
	}
	return OK
}

func (w *World) changeGroup(caller UserID, id GroupID, change func(*Group) Outcome) Outcome {
	if outcome := w.mayChange(caller, id); outcome != OK {
		return outcome
	}
	return change(w.Group(id))
}

func (w *World) mayRead(caller UserID, id GroupID) Outcome {
	return cmp.Or(signedIn(caller), unless(w.CanRead(caller, id), NotFound))
}

func (w *World) mayChange(caller UserID, id GroupID) Outcome {
	if outcome := w.mayRead(caller, id); outcome != OK {
		return outcome
	}
	return unless(w.Group(id).Creator == caller, Forbidden)
}

// mayHold checks members that are to end up somewhere inside a holder.
func (w *World) mayHold(caller UserID, holder GroupID, added List, left []UserID) Outcome {
	return cmp.Or(w.mayName(caller, added), w.mayList(caller, added.Users, left),
		unless(!w.anyEncloses(added.Groups, holder), BadInput))
}

// mayList refuses anyone across a block, and anyone who left and does not follow the owner.
func (w *World) mayList(owner UserID, added, left []UserID) Outcome {
	return unless(!slices.ContainsFunc(added, func(user UserID) bool {
		return w.Parted(owner, user) || user != owner && slices.Contains(left, user) && !w.Follows(user, owner)
	}), Forbidden)
}
