package live

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/timeline"
)

const (
	// batchSize is the most tweets that a subscriber looks at in one go.
	batchSize = 128
	// clockSlack allows for a slow commit and for the database's clock. A tweet that is older than its subscription
	// by more than this is imported history.
	clockSlack = time.Minute
)

// Additions is one subscriber's place among the new tweets.
type Additions struct {
	hub     *Hub
	viewer  *access.Viewer
	filter  timeline.Filter
	matches func(*access.Tweet) bool
	authors Authors
	// oldest is the earliest creation time of a tweet that counts as new.
	oldest int64

	// last is the last sequence number looked at, and history and clock are those of the log at that time.
	last, history, clock int64
	// rewound is the place that was left when the log's history last broke.
	rewound struct{ last, clock int64 }
	// found are the sequence numbers that are still to be sent, at most a batch.
	found []int64
	// groups are the viewer's as they were at groupsAt. They are for sifting.
	groups   []int64
	groupsAt changelog.Stamp
}

// Authors gives the sorted set of people that a viewer listens to at present.
type Authors func(context.Context, *access.Viewer) ([]int64, error)

// Additions subscribes a viewer to the tweets that are made from now on. With nil authors, they may be anyone's.
func (h *Hub) Additions(viewer *access.Viewer, filter timeline.Filter, authors Authors) *Additions {
	now := h.log.Now()
	return &Additions{
		hub: h, viewer: viewer, filter: filter, matches: filter.Matcher(), authors: authors,
		oldest: time.Now().Add(-clockSlack).Unix(),
		last:   now.LastTweetSeq, history: now.History.Generation, clock: now.Clock,
	}
}

// Wait returns when there may be a tweet to send.
func (a *Additions) Wait(ctx context.Context) error {
	for ctx.Err() == nil && len(a.found) == 0 {
		now := a.hub.log.Now()
		if now.History.Generation != a.history {
			a.rewind(now)
		}
		var err error
		if a.last < now.LastTweetSeq {
			err = a.lookAhead(ctx, now)
		} else {
			err = a.hub.additions.sleep(ctx, a, now)
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

// Next gives the tweet that Wait found, or nil if it is no longer one for this subscriber.
func (a *Additions) Next(ctx context.Context) (*access.Tweet, error) {
	tweets, err := a.wanted(ctx, a.found[:1])
	if err != nil {
		return nil, err
	}
	if a.found = a.found[1:]; len(tweets) == 0 {
		return nil, nil
	}
	return tweets[0], nil
}

func (a *Additions) wanted(ctx context.Context, seqs []int64) ([]*access.Tweet, error) {
	tweets, err := a.hub.door.BySeq(ctx, a.viewer, seqs)
	if err != nil {
		return nil, err
	}
	return a.choose(ctx, tweets)
}

// choose keeps the tweets that the subscriber has asked for.
func (a *Additions) choose(ctx context.Context, tweets []*access.Tweet) ([]*access.Tweet, error) {
	tweets = slices.DeleteFunc(tweets, func(tweet *access.Tweet) bool { return !a.wants(tweet) })
	if len(tweets) == 0 {
		return nil, nil
	}
	muted, err := a.filter.Muted(ctx, a.hub.door, a.viewer)
	tweets = slices.DeleteFunc(tweets, func(tweet *access.Tweet) bool { return idset.Has(muted, tweet.AuthorID) })
	if a.authors == nil || err != nil {
		return tweets, err
	}
	authors, err := a.authors(ctx, a.viewer)
	return slices.DeleteFunc(tweets, func(tweet *access.Tweet) bool { return !idset.Has(authors, tweet.AuthorID) }), err
}

func (a *Additions) lookAhead(ctx context.Context, now *changelog.Point) error {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	seqs := between(a.last, min(now.LastTweetSeq, a.last+batchSize))
	tweets, err := a.wanted(ctx, seqs)
	if err != nil {
		return err
	}
	a.found = access.SeqsOf(tweets)
	a.last, a.clock = seqs[len(seqs)-1], max(a.clock, now.Clock)
	return nil
}

func between(after, upTo int64) []int64 {
	seqs := make([]int64, upTo-after)
	for i := range seqs {
		seqs[i] = after + 1 + int64(i)
	}
	return seqs
}

// rewind steps back a batch, because the database may have been restored and given old numbers to new tweets.
func (a *Additions) rewind(now *changelog.Point) {
	if a.last >= a.rewound.last { // or else it has yet to catch up from the last time
		a.rewound.last, a.rewound.clock = a.last, a.clock
	}
	a.last, a.history = max(min(a.last, now.LastTweetSeq)-batchSize, 0), now.History.Generation
}

func (a *Additions) wants(tweet *access.Tweet) bool {
	if tweet == nil || tweet.CreateTime < a.oldest {
		return false
	}
	passedBefore := tweet.Seq <= a.rewound.last && tweet.CreateTime <= a.rewound.clock
	return !passedBefore && a.matches(tweet)
}
