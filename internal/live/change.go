package live

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	// MaxWatched is the most tweets that one subscription watches.
	MaxWatched = 200
	// maxIDBytes bounds what is kept of ids, which are given back as they were written.
	maxIDBytes = 100
	// lookSpacing keeps a busy log from having every watcher look at every commit.
	lookSpacing = 250 * time.Millisecond
)

// What a watcher may know of a tweet, besides its versions, which count from 1.
const (
	gone    = 0
	unknown = -1
)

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
	known []int

	// found are the indexes of the tweets that differed from what is known at the last look.
	found    []int
	lookedAt time.Time
	// looked is where the log stood at the last look, or since then with nothing revised.
	looked *changelog.Point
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
	for i, version := range c.known {
		if version == gone {
			c.known[i], c.found = unknown, append(c.found, i)
		}
	}
	return c, nil
}

// Wait returns when there may be a change to send.
func (c *Changes) Wait(ctx context.Context) error {
	for len(c.found) == 0 {
		if err := await(ctx, c.looked.Passed()); err != nil {
			return err
		}
		if err := await(ctx, time.After(lookSpacing-time.Since(c.lookedAt))); err != nil {
			return err
		}
		if now := c.hub.log.Now(); now.Unchanged(access.AnyRevision, c.looked.Stamp) {
			c.lookedAt, c.looked = time.Now(), now // new tweets and likes, which are most commits, are no news here
			continue
		}
		versions, err := c.look(ctx)
		if err != nil {
			return err
		}
		for i, version := range versions {
			if version != c.known[i] {
				c.found = append(c.found, i)
			}
		}
	}
	return nil
}

// Next gives the present state of the tweet that Wait found, or nil if the subscriber knows it already.
func (c *Changes) Next(ctx context.Context) (*Change, error) {
	i := c.found[0]
	tweets, err := c.hub.door.ByID(ctx, c.viewer, c.ids[i:i+1])
	if err != nil {
		return nil, err
	}
	c.found = c.found[1:]
	version := versionOf(tweets[0])
	if version == c.known[i] {
		return nil, nil
	}
	c.known[i] = version
	return &Change{ID: c.given[i], Tweet: tweets[0]}, nil
}

// look gives the version of each watched tweet.
func (c *Changes) look(ctx context.Context) ([]int, error) {
	ctx, cancel := context.WithTimeout(ctx, lookTimeout)
	defer cancel()
	c.lookedAt, c.looked = time.Now(), c.hub.log.Now()
	tweets, err := c.hub.door.ByID(ctx, c.viewer, c.ids)
	versions := make([]int, len(tweets))
	for i, tweet := range tweets {
		versions[i] = versionOf(tweet)
	}
	return versions, err
}

func versionOf(tweet *access.Tweet) int {
	if tweet == nil {
		return gone
	}
	return tweet.Version
}
