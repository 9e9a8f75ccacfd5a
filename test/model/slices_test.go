package model_test

import "slices"

// each never gives nil, so that an empty result is [] in JSON.
func each[T, R any](items []T, convert func(T) R) []R {
	converted := make([]R, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

func first[T any](count int, items []T) []T { return items[:min(count, len(items))] }

func last[T any](count int, items []T) []T { return items[max(0, len(items)-count):] }
