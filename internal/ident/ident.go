// Package ident reads the ids that clients send. A malformed id is not an error: it is an id that nothing has.
package ident

import (
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/fault"
)

const (
	// Nothing is the id of no user or group. It is not zero, which stands for "not given" and "signed out".
	Nothing = -1
	// Max is the highest id of a user or group: the highest whole number that JavaScript holds exactly.
	Max = 1<<53 - 1
)

// Number reads the id of a user or group.
func Number(id string) int64 {
	number, err := strconv.ParseInt(strings.TrimSpace(id), 10, 64)
	if err != nil || number < 1 || number > Max {
		return Nothing
	}
	return number
}

// Numbers reads several.
func Numbers(ids []string) []int64 {
	numbers := make([]int64, len(ids))
	for i, id := range ids {
		numbers[i] = Number(id)
	}
	return numbers
}

// UUID reads the id of a tweet. No tweet has uuid.Nil.
func UUID(id string) uuid.UUID {
	parsed, err := uuid.Parse(strings.TrimSpace(id))
	if err != nil {
		return uuid.Nil
	}
	return parsed
}

// NotFound says that no user or group (the noun) has the id, as far as the caller may know.
func NotFound(field, noun string, id int64) error {
	if id == Nothing {
		return fault.NotFound(field, "%s: no such %s; ids are whole numbers from 1", field, noun)
	}
	return fault.NotFound(field, "%s: no %s with id %d was found", field, noun, id)
}
