package changelog

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"
)

const (
	slotBits = 20
	// rememberedCommits is how far back a stamp from another process can be checked.
	rememberedCommits = 1 << 18
)

// Stamp identifies a commit. A restored database hands out old positions again, but never with the same mark.
type Stamp struct {
	Position int64
	Mark     int64
}

// History is what a node knows of an unbroken stretch of the log. It takes fixed memory and is read without locks.
// After a gap, a restore or a change to Everything the node starts a new one, and all that was cached under the old
// one stops counting.
type History struct {
	// Generation tells this history from others without keeping it in memory.
	Generation int64
	// lastChange holds, for all the topics that share a slot, the last position that named one of them.
	lastChange [1 << slotBits]atomic.Int64
	marks      [rememberedCommits]atomic.Int64
}

// LastChange is a position after which the topic has not changed, as far as the log has been read.
func (h *History) LastChange(topic Topic) int64 { return h.slot(topic).Load() }

func (h *History) slot(topic Topic) *atomic.Int64 { return &h.lastChange[topic>>(64-slotBits)] }

// Point is how far a node has read the log.
type Point struct {
	Stamp
	// Clock is the latest time at which a change had been made by then, in Unix seconds.
	Clock int64
	// LastTweetSeq is the sequence number of the last tweet made by then.
	LastTweetSeq int64
	History      *History

	passed chan struct{}
}

// Passed is closed once the node has read further.
func (p *Point) Passed() <-chan struct{} { return p.passed }

// Unchanged reports whether a value that was right at an earlier stamp, perhaps on another node, is right here too.
func (p *Point) Unchanged(topic Topic, since Stamp) bool {
	return since.Position > 0 && since.Position <= p.Position && since.Mark != 0 &&
		p.History.marks[since.Position%rememberedCommits].Load() == since.Mark &&
		p.History.LastChange(topic) <= since.Position
}

// commit is one row of the log.
type commit struct {
	Stamp
	clock        int64
	lastTweetSeq int64
	topics       []Topic
}

// advance gives the point after the next commit. From a nil point it starts a history.
func (p *Point) advance(next commit) *Point {
	var history *History
	if p == nil || slices.Contains(next.topics, Everything) {
		history = &History{Generation: rand.Int64()}
	} else {
		history = p.History
		for _, topic := range next.topics {
			history.slot(topic).Store(next.Position)
		}
	}
	history.marks[next.Position%rememberedCommits].Store(next.Mark)
	return &Point{Stamp: next.Stamp, Clock: next.clock, LastTweetSeq: next.lastTweetSeq, History: history}
}
