package model

import (
	"cmp"
	"maps"
	"slices"
)

// Mark is something that a person has done with a tweet. Each is made once, so a count is how many people made it.
type Mark string

// The marks. The last three are the values of TweetState.
const (
	Liked     Mark = "LIKED"
	Favorited Mark = "FAVORITED"
	Delivered Mark = "DELIVERED"
	Exposed   Mark = "EXPOSED"
	Clicked   Mark = "CLICKED"
)

// States are the marks that are tracked, each of which includes those before it.
var States = []Mark{Delivered, Exposed, Clicked}

// MaxEvents is the most events that are tracked in one call.
const MaxEvents = 200

// Event is a state that a tweet reached.
type Event struct {
	Tweet TweetID
	State Mark
}

type marking struct {
	user UserID
	mark Mark
}

// Has reports whether the user has made the mark on the tweet.
func (t *Tweet) Has(user UserID, mark Mark) bool { return t.marks[marking{user, mark}] != 0 }

// Count is how many have made the mark, whether or not they can still view the tweet.
func (t *Tweet) Count(mark Mark) (count int) {
	for made := range t.marks {
		if made.mark == mark {
			count++
		}
	}
	return count
}

// SetMark likes or saves a tweet, or takes that back. A repeat keeps the first one's place.
func (w *World) SetMark(caller UserID, id TweetID, mark Mark, on bool) Outcome {
	if outcome := w.mayRespond(caller, id); outcome != OK {
		return outcome
	}
	if tweet := w.Tweet(id); !on {
		delete(tweet.marks, marking{caller, mark})
	} else if !tweet.Has(caller, mark) {
		w.mark(caller, tweet, mark)
	}
	return OK
}

// Track records events, and passes over those whose tweet is missing, hidden, a draft or a placeholder.
func (w *World) Track(caller UserID, events []Event) Outcome {
	if outcome := cmp.Or(signedIn(caller), unless(len(events) <= MaxEvents, BadInput)); outcome != OK {
		return outcome
	}
	for _, event := range events {
		if tweet := w.Visible(caller, event.Tweet); tweet != nil && !tweet.Draft && !tweet.Placeholder {
			for _, state := range States[:slices.Index(States, event.State)+1] {
				w.mark(caller, tweet, state)
			}
		}
	}
	return OK
}

func (w *World) mark(user UserID, tweet *Tweet, mark Mark) {
	w.everMarked++
	tweet.marks[marking{user, mark}] = w.everMarked
}

func (t *Tweet) unmark(is func(marking) bool) {
	maps.DeleteFunc(t.marks, func(made marking, _ int) bool { return is(made) })
}
