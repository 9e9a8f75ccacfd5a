package model_test

import (
	"flag"
	"math/rand/v2"
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var seed = flag.Uint64("seed", 1, "seed of every random choice in the model tests")

// dice make every random choice, so that a seed repeats a run.
type dice struct {
	*rand.Rand
	// cast act and look. Whoever deletes their account is replaced.
	cast []model.UserID
}

func newDice() dice { return dice{rand.New(rand.NewPCG(*seed, 0)), slices.Clone(firstCast)} }

func (d dice) everyone() []model.UserID { return append([]model.UserID{model.Nobody}, d.cast...) }

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// pick gives one of the items, or the zero value if there are none.
func pick[T any](d dice, items []T) (item T) {
	if len(items) == 0 {
		return item
	}
	return items[d.IntN(len(items))]
}

// sample gives count of the items, or all if there are fewer, in random order.
func sample[T any](d dice, items []T, count int) []T {
	chosen := make([]T, min(count, len(items)))
	for i, index := range d.Perm(len(items))[:len(chosen)] {
		chosen[i] = items[index]
	}
	return chosen
}

// few gives from none to most of the items.
func few[T any](d dice, items []T, most int) []T { return sample(d, items, d.IntN(most+1)) }

// maybe gives the value so many times in a hundred, and otherwise the zero value.
func maybe[T any](d dice, percent int, value T) (zero T) {
	if d.chance(percent) {
		return value
	}
	return zero
}
