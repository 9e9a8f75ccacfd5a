package access

import (
	"slices"

	"github.com/pharos-server/pharos/internal/fault"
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
	return List{UserIDs: SortedSet(userIDs), GroupIDs: SortedSet(groupIDs)}
}

// CheckLength refuses a list of ids that is too long.
func CheckLength(field string, length int) error {
	if length > MaxIDs {
		return fault.BadInput(field, "%s has %d ids; the limit is %d", field, length, MaxIDs)
	}
	return nil
}

// SortedSet gives each id once, in ascending order.
func SortedSet(ids []int64) []int64 { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// Has reports whether a sorted set holds the id.
func Has(sorted []int64, id int64) bool {
	_, found := slices.BinarySearch(sorted, id)
	return found
}

// Without gives the ids that are not in a sorted set.
func Without(ids, sorted []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return Has(sorted, id) })
}
