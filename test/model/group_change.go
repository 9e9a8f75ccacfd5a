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
	if outcome = cmp.Or(outcome, w.mayHold(caller, input.Parent, input.Holds)); outcome != OK {
		return 0, outcome
	}
	return w.StoreGroup(caller, input), OK
}

// AddMembers puts users and groups into a group. Those that are there already are not checked again.
func (w *World) AddMembers(caller UserID, id GroupID, members List) Outcome {
	return w.changeGroup(caller, id, func(group *Group) Outcome {
		held := List{Groups: w.Undeleted(group.Holds.Groups)}
		outcome := w.mayHold(caller, id, members.Without(held))
		if outcome == OK {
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
		group.Creator = heir
		return OK
	})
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
	group.Holds = group.Holds.Without(List{Users: []UserID{caller}})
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
func (w *World) mayHold(caller UserID, holder GroupID, added List) Outcome {
	return cmp.Or(w.mayName(caller, added), unless(!w.anyEncloses(added.Groups, holder), BadInput))
}
