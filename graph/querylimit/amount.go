package querylimit

import (
	"math"
	"math/bits"
	"strconv"
)

// amount is a count that stops at its largest value, where an integer would wrap round to something small.
type amount uint64

const maxAmount amount = math.MaxUint64

func (a amount) plus(b amount) amount {
	if sum := a + b; sum >= a {
		return sum
	}
	return maxAmount
}

func (a amount) times(b amount) amount {
	if overflow, product := bits.Mul64(uint64(a), uint64(b)); overflow == 0 {
		return amount(product)
	}
	return maxAmount
}

func (a amount) String() string {
	digits := strconv.FormatUint(uint64(a), 10)
	if a == maxAmount {
		return "at least " + digits
	}
	return digits
}
