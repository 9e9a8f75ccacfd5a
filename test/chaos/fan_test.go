//go:build linux

package chaos

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// mark is one person's like of a tweet, or follow of a user.
type mark struct {
	isFollow bool
	target   string
}

type state int

const (
	off state = iota
	on
	// unknown is after a write with no acknowledgement, which may land at any time. The mark is then left alone.
	unknown
)

// fan likes and follows, and takes it back.
type fan struct {
	*workload
	user  int
	marks map[mark]state
}

func (f *fan) step(dice *rand.Rand) {
	m, field := mark{isFollow: true, target: strconv.Itoa(firstCareer + dice.IntN(people-firstCareer))}, "followUser"
	if dice.IntN(3) > 0 {
		var public []*thread
		for _, t := range f.recent(16) {
			if t.way == restricting {
				public = append(public, t)
			}
		}
		if len(public) == 0 {
			return
		}
		m, field = mark{target: public[dice.IntN(len(public))].id}, "likeTweet"
	}
	wanted := on
	switch f.marks[m] {
	case unknown:
		return
	case on:
		wanted, field = off, "un"+field
	}
	query := fmt.Sprintf(`mutation($id: ID!) { %s(id: $id) { id } }`, field)
	if !f.anywhere(dice, f.user).send(write, query, vars{"id": m.target}).ok() {
		wanted = unknown // even NOT_FOUND, since the tweet may have been hidden between the write and its answer
	}
	f.marks[m] = wanted
}
