// Package model restates the access rules as naively as it can: it walks parents, recurses through groups and scans
// every tweet. It shares no code with the server, so the two are unlikely to be wrong in the same way. Its tests make
// the same changes to both and compare every answer.
package model

import "strconv"

// Outcome is how a request ends: OK, or the code of its error.
type Outcome string

// The outcomes that the rules decide.
const (
	OK              Outcome = ""
	Unauthenticated Outcome = "UNAUTHENTICATED"
	Forbidden       Outcome = "FORBIDDEN"
	NotFound        Outcome = "NOT_FOUND"
	BadInput        Outcome = "BAD_USER_INPUT"
	Conflict        Outcome = "CONFLICT"
)

// UserID counts from 1.
type UserID int

// Nobody is a caller who is signed out, or a user argument that is left out.
const Nobody UserID = 0

// MarshalText makes the id a string in JSON, as the API does.
func (id UserID) MarshalText() ([]byte, error) { return []byte(strconv.Itoa(int(id))), nil }

// World is everything that a site stores. A method that changes it does nothing unless its outcome is OK.
type World struct {
	// Users is the highest user id.
	Users   UserID
	Admins  []UserID
	Deleted []UserID
	// Groups are in the order of their ids, and include the deleted ones.
	Groups []*Group
	// Tweets are in the order in which they were stored, with placeholders and detached replies.
	Tweets []*Tweet

	tweetsByID map[TweetID]*Tweet
	everStored int
	everMarked int
	// follows and shuns are the latest first.
	follows []follow
	shuns   []shun
	// unused are the uploads that no tweet has had, with who made each.
	unused   map[ImageID]UserID
	alts     map[ImageID]string
	cards    map[UserID]*Card
	profiles map[UserID]Profile
	// slugs are all that cards have had, with whose each was. None is free again within a test.
	slugs   map[string]UserID
	names   map[UserID]string
	notices []Notice
}

// NewWorld has so many users, and nothing else.
func NewWorld(users int) *World {
	return &World{
		Users: UserID(users), tweetsByID: map[TweetID]*Tweet{}, unused: map[ImageID]UserID{}, alts: map[ImageID]string{},
		cards: map[UserID]*Card{}, profiles: map[UserID]Profile{}, slugs: map[string]UserID{}, names: map[UserID]string{},
	}
}

// Claim checks an optional argument that may name only the caller.
func Claim(caller, named UserID) Outcome {
	if named == Nobody {
		return OK
	}
	if caller == Nobody {
		return Unauthenticated
	}
	return unless(named == caller, Forbidden)
}

func signedIn(caller UserID) Outcome { return unless(caller != Nobody, Unauthenticated) }

func unless(condition bool, refusal Outcome) Outcome {
	if condition {
		return OK
	}
	return refusal
}

func where[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
