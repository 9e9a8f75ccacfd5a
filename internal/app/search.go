package app

import (
	"context"
	"time"

	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/search"
	"github.com/pharos-server/pharos/internal/trend"
)

func (a *App) wireSearch(cursors *paging.Cursors, zone *time.Location) {
	a.Search = &search.Search{DB: a.DB, Log: a.Log, Door: a.Door, Timeline: a.Timeline, Accounts: a.Accounts, Cursors: cursors}
	a.Trends = trend.New(a.DB, a.Log, a.Door, zone)
	a.Accounts.ProfileChanged = a.Search.IndexUsers
	a.Tweets.Observers = append(a.Tweets.Observers, a.Search.Observe, a.Trends.Observe)
}

// CatchUp returns once search and trends have taken in every tweet. It is for commands: it takes longer turns at
// writing than a server's worker does.
func (a *App) CatchUp(ctx context.Context) error {
	if err := a.Search.Drain(ctx); err != nil {
		return err
	}
	return a.Trends.Work(ctx)
}

func (a *App) rebuildSearch(ctx context.Context, tx *changelog.Tx, after, upTo int64) error {
	if err := a.Search.Rebuild(ctx, tx, after, upTo); err != nil {
		return err
	}
	return a.Trends.Rebuild(ctx, tx, after, upTo)
}
