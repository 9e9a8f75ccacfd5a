package live

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

const (
	// MaxWatched is the most tweets that one subscription watches.
	MaxWatched = 200
	// maxIDBytes bounds what is kept of ids, which are given back as they were written.
	maxIDBytes = 100
)

// state is what a watcher knows of a tweet. Versions count from 1.
type state struct {
	version                       int
	audience                      access.AudienceKind
	isHidden, isClosed, isRemoved bool
}

var gone, unknown = state{}, state{version: -1}

// Change is what became of a watched tweet.
type Change struct {
	ID string
	// Tweet is nil if it is removed or hidden.
	Tweet *access.Tweet
}

// Changes is what one subscriber knows of the tweets that it watches.
type Changes struct {
	hub    *Hub
	viewer *access.Viewer
	// given are the ids as the subscriber wrote them. ids and known run alongside.
	given []string
	ids   []uuid.UUID
	known []state

	// found are the indexes of the tweets that differed from what is known at the last look.
	found []int
	// looked is where the log stood at the last look, or since then with its grounds unchanged.
	looked *changelog.Point
	grounds
	// isUnsure says that some of what is known may be newer than the grounds.
	isUnsure bool
}

// Changes subscribes a viewer to these tweets. Those that are hidden or missing already are the first events.
func (h *Hub) Changes(ctx context.Context, viewer *access.Viewer, ids []string) (*Changes, error) {
	if len(ids) > MaxWatched {
		return nil, fault.BadInput("ids", "ids holds %d tweets, over the limit of %d", len(ids), MaxWatched)
	}
	c := &Changes{hub: h, viewer: viewer}
	for _, id := range ids {
		if len(id) > maxIDBytes {
			return nil, fault.BadInput("ids", "ids holds an id of more than %d bytes", maxIDBytes)
		}
		if !slices.Contains(c.given, id) {
			c.given, c.ids = append(c.given, id), append(c.ids, ident.UUID(id))
		}
	}
	var err error
	if c.known, err = c.look(ctx); err != nil {
		return nil, err
	}
	for i, found := range c.known {
		if found == gone {
			c.known[i], c.found = unknown, append(c.found, i)
		}
	}
	return c, nil
}

// Wait returns when there may be a change to send.
func (c *Changes) Wait(ctx context.Context) error {
	for len(c.found) == 0 {
		if err := c.hub.changes.sleep(ctx, c, c.looked); err != nil {
			return err
		}
		states, err := c.look(ctx)
		if err != nil {
			return err
		}
		for i, found := range states {
			if found != c.known[i] {
				c.found = append(c.found, i)
			}
		}
	}
	return nil
}

// Next gives the present state of the tweet that Wait found, or nil if the subscriber knows it already.
func (c *Changes) Next(ctx context.Context) (*Change, error) {
	i := c.found[0]
	var tweets []*access.Tweet
	states, err := access.Consult(ctx, c.hub.door, c.viewer, func(j access.Judge) (states []state, err error) {
		tweets, states, err = read(ctx, j, c.ids[i:i+1])
		return states, err
	})
	if err != nil {
		return nil, err
	}
	c.isUnsure = hasRevisions(c.looked, c.hub.log.Now())
	if c.found = c.found[1:]; states[0] == c.known[i] {
		return nil, nil
	}
	c.known[i] = states[0]
	return &Change{ID: c.given[i], Tweet: tweets[0]}, nil
}

// look gives the state of each watched tweet.
func (c *Changes) look(ctx context.Context) ([]state, error) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	c.looked, c.isUnsure = c.hub.log.Now(), false
	return access.Consult(ctx, c.hub.door, c.viewer, func(j access.Judge) (states []state, err error) {
		if _, states, err = read(ctx, j, c.ids); err == nil {
			c.grounds, err = groundsOf(ctx, j, c.ids)
		}
		return states, err
	})
}

func read(ctx context.Context, j access.Judge, ids []uuid.UUID) ([]*access.Tweet, []state, error) {
	tweets, err := j.AdmitIDs(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	audiences, err := j.AudienceKinds(ctx, paging.Present(slices.Clone(tweets)))
	if err != nil {
		return nil, nil, err
	}
	states := make([]state, len(tweets))
	for i, tweet := range tweets {
		if tweet != nil {
			states[i], audiences = state{tweet.Version, audiences[0], tweet.IsHidden(), tweet.IsClosed, tweet.IsRemoved()}, audiences[1:]
		}
	}
	return tweets, states, nil
}
