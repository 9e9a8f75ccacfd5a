// Package idset treats a sorted slice of ids as a set. No function changes the slices that it is given.
package idset

import "slices"

// Of gives each id once, in ascending order.
func Of(ids []int64) []int64 { return slices.Compact(slices.Sorted(slices.Values(ids))) }

// Has reports whether the set holds the id.
func Has(set []int64, id int64) bool {
	_, found := slices.BinarySearch(set, id)
	return found
}

// With gives the set with an id, or without it.
func With(set []int64, id int64, present bool) []int64 {
	place, found := slices.BinarySearch(set, id)
	switch {
	case found == present:
		return set
	case present:
		return slices.Concat(set[:place], []int64{id}, set[place:])
	default:
		return slices.Concat(set[:place], set[place+1:])
	}
}

// Without gives the ids that are not in the set.
func Without(ids, set []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return Has(set, id) })
}
