package access

import (
	"slices"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
)

// MaxIDs is the most ids that a request may give in one list.
const MaxIDs = 1000

// List is some users and groups: those of a view or edit list, or those that a group holds directly. Each is a sorted set.
type List struct {
	UserIDs  []int64
	GroupIDs []int64
}

// NewList sorts the ids and drops repeats.
func NewList(userIDs, groupIDs []int64) List {
	return List{UserIDs: idset.Of(userIDs), GroupIDs: idset.Of(groupIDs)}
}

// Clone gives a copy that shares nothing.
func (l List) Clone() List { return List{slices.Clone(l.UserIDs), slices.Clone(l.GroupIDs)} }

// CheckLength refuses a list of ids that is too long.
func CheckLength(field string, length int) error {
	if length > MaxIDs {
		return fault.BadInput(field, "%s has %d ids; the limit is %d", field, length, MaxIDs)
	}
	return nil
}
