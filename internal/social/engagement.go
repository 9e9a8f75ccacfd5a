package social

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// MaxEvents is the most events in one call of Track.
const MaxEvents = 200

// Action is something that a user does with a tweet.
type Action int64

// The actions. The first three are also the states that a user's engagement rises through, and are stored.
const (
	Deliver Action = iota + 1
	Expose
	Click
	Like
	Unlike
	Favorite
	Unfavorite
	React
)

// Reaction is how a tweet made someone feel. It is stored, and zero is none.
type Reaction int8

// The reactions.
const (
	Love Reaction = iota + 1
	Thumb
	Fire
	Laugh
)

// Deed is one action of one user on one tweet.
type Deed struct {
	UserID int64
	Seq    int64
	Action Action
	// Reaction goes with React.
	Reaction Reaction
	// KeepsEarlier leaves an earlier reaction as it is, and an earlier click where it is in the history.
	KeepsEarlier bool

	// tweet is set if its author may have to be told.
	tweet *access.Tweet
}

// Engagements is the store of what users have done with tweets.
type Engagements struct {
	// Events hears of what people do, and nothing of imports.
	Events *event.Journal

	db     *database.DB
	log    *changelog.Log
	door   *access.Door
	deeds  *changelog.Pool[Deed]
	marks  *cache.Table[shelf, []Mark]
	counts *cache.Table[int64, Counts]
}

// NewEngagements adds its tables to the cache.
func NewEngagements(db *database.DB, log *changelog.Log, c *cache.Cache, door *access.Door) *Engagements {
	e := &Engagements{
		db: db, log: log, door: door,
		marks: cache.NewTable(c, cache.Spec[shelf, []Mark]{
			Name: "seen", Percent: 6, Advisory: true, Expiry: 30 * time.Minute, Topic: shelf.topic, Load: loadMarks,
			Size: func(marks []Mark) int { return 24 * cap(marks) },
		}),
		counts: cache.NewTable(c, cache.Spec[int64, Counts]{
			Name: "counts", Percent: 4, Advisory: true, WriteThrough: true, Topic: countsKind.Of, Load: loadCounts,
		}),
	}
	e.deeds = changelog.NewPool(log, func(ctx context.Context, tx *changelog.Tx, deeds []Deed) error {
		_, err := e.Apply(ctx, tx, deeds)
		return err
	})
	return e
}

// Do records an action on a tweet that the viewer may see, and gives the tweet.
func (e *Engagements) Do(ctx context.Context, viewer *access.Viewer, id uuid.UUID, action Action) (*access.Tweet, error) {
	return e.do(ctx, viewer, id, Deed{Action: action})
}

// React is Do for setting the viewer's one reaction, or with zero taking it back.
func (e *Engagements) React(ctx context.Context, viewer *access.Viewer, id uuid.UUID, reaction Reaction) (*access.Tweet, error) {
	return e.do(ctx, viewer, id, Deed{Action: React, Reaction: reaction})
}

func (e *Engagements) do(ctx context.Context, viewer *access.Viewer, id uuid.UUID, deed Deed) (*access.Tweet, error) {
	tweet, err := e.door.Require(ctx, viewer, id)
	if err != nil {
		return nil, err
	}
	if err := access.RequirePublished("id", tweet.IsDraft); err != nil {
		return nil, err
	}
	deed.UserID, deed.Seq, deed.tweet = viewer.ID, tweet.Seq, tweet
	if err := e.deeds.Write(ctx, deed); err != nil {
		return nil, err
	}
	return tweet, nil
}

// Track records an action on each tweet. It passes over those that are missing or hidden: one that has just gone from
// the screen must not cost the client the rest of its report.
func (e *Engagements) Track(ctx context.Context, viewer *access.Viewer, ids []uuid.UUID, actions []Action) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	if len(ids) > MaxEvents {
		return fault.BadInput("events", "events has %d entries; the limit is %d", len(ids), MaxEvents)
	}
	tweets, err := e.door.ByID(ctx, viewer, ids)
	var deeds []Deed
	for i, tweet := range tweets {
		if tweet != nil && !tweet.IsDraft && !tweet.IsRemoved() {
			deeds = append(deeds, Deed{UserID: viewer.ID, Seq: tweet.Seq, Action: actions[i]})
		}
	}
	if len(deeds) == 0 || err != nil {
		return err
	}
	return e.deeds.Write(ctx, deeds...)
}
