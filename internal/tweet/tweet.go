// Package tweet writes tweets: it makes, edits and removes them, and sets who may see and edit them.
package tweet

import (
	"context"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/timeline"
)

// Tweets is the store of tweets.
type Tweets struct {
	DB          *database.DB
	Log         *changelog.Log
	Door        *access.Door
	Timeline    *timeline.Timeline
	Accounts    *account.Accounts
	Groups      *group.Groups
	Engagements *social.Engagements
	Images      *media.Images
	Cursors     *paging.Cursors
	// Events hears of what people do, and nothing of imports.
	Events *event.Journal
	// Observers keep what the features above this package derive from tweets.
	Observers []Observer
}

// Event is what has happened to tweets.
type Event int

// The events.
const (
	// Added is also for a draft that is published.
	Added Event = iota
	Edited
	// Reshared is for a change to who may see a tweet. It is not told of the replies that merely inherit one.
	Reshared
	// Removed is also for a tweet that leaves a placeholder.
	Removed
)

// Observer hears of tweets within the write that changes them.
type Observer func(ctx context.Context, tx *changelog.Tx, event Event, records []*access.Record) error

func (t *Tweets) announce(ctx context.Context, tx *changelog.Tx, what Event, records ...*access.Record) error {
	for _, observe := range t.Observers {
		if err := observe(ctx, tx, what, records); err != nil {
			return err
		}
	}
	return nil
}

// write runs a change by a signed-in viewer, and shows them the tweet that it gives.
func (t *Tweets) write(
	ctx context.Context, viewer *access.Viewer, change func(context.Context, *changelog.Tx) (*access.Row, error),
) (*access.Tweet, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, t.Log, func(ctx context.Context, tx *changelog.Tx) (*access.Tweet, error) {
		row, err := change(ctx, tx)
		if err != nil {
			return nil, err
		}
		t.Door.Keep(ctx, tx, row)
		admitted, err := t.Door.Judge(cache.Within(tx), viewer).Admit(ctx, row)
		if err != nil {
			return nil, err
		}
		if admitted[0] == nil {
			return nil, fault.Unauthenticated("this account has been deleted")
		}
		return admitted[0], nil
	})
}
