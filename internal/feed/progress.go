package feed

import (
	"time"

	"github.com/pharos-server/pharos/internal/timeline"
)

// Tweets given out of turn lengthen the cursor. Past the first of these counts the followed and first-showing sources
// pause, and past the second so does the search for another author.
const maxBroughtForward, maxAhead = 256, 1024

// progress is how far someone has paged the recommended feed. It is the whole of the cursor, so any node can go on
// from it, and it rests only on things that cannot change: one ranking, the order of time, and what had been seen when
// the first page was asked for.
//
// A tweet has been given if it is above rank in the ranking, or not below newest in time, or in ahead. So the other
// sources, which do change (whom one follows, how often a tweet was shown), can only bring a tweet forward.
type progress struct {
	rankingID int64
	// started is the Unix time of the first page, and position where the change log then stood.
	started, position int64
	// fillingIn says that the unseen tweets are used up, and a second pass is giving the seen ones.
	fillingIn bool

	rank   int
	newest timeline.Place
	// ahead is the sorted set of tweets that were given out of turn.
	ahead []int64
	// followed only saves looking again at followees' tweets that were given.
	followed timeline.Place

	// lastAuthors are those of the last two tweets given.
	lastAuthors [2]int64
}

func startProgress(rankingID, position int64) progress {
	return progress{
		rankingID: rankingID, started: time.Now().Unix(), position: position,
		newest: timeline.Newest, followed: timeline.Newest,
	}
}

// fillIn starts the second pass.
func (p *progress) fillIn() {
	p.fillingIn, p.rank, p.newest, p.ahead = true, 0, timeline.Newest, nil
}

func (p *progress) encode() []int64 {
	var fillingIn int64
	if p.fillingIn {
		fillingIn = 1
	}
	return append([]int64{
		p.rankingID, p.started, p.position, fillingIn, int64(p.rank), p.newest.Time, p.newest.Seq,
		p.followed.Time, p.followed.Seq, p.lastAuthors[0], p.lastAuthors[1],
	}, p.ahead...)
}

func decodeProgress(n []int64) progress {
	return progress{
		rankingID: n[0], started: n[1], position: n[2], fillingIn: n[3] == 1, rank: int(n[4]),
		newest: timeline.Place{Time: n[5], Seq: n[6]}, followed: timeline.Place{Time: n[7], Seq: n[8]},
		lastAuthors: [2]int64{n[9], n[10]}, ahead: n[11:],
	}
}
