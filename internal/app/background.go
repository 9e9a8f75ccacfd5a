package app

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/pharos-server/pharos/internal/backup"
)

const afterFailure = 5 * time.Second

// Work does background work until ctx ends. Any number of nodes may do so at once.
func (a *App) Work(ctx context.Context) {
	var loops sync.WaitGroup
	every := func(interval time.Duration, name string, work func(context.Context) error) {
		loops.Go(func() { repeat(ctx, interval, name, work) })
	}
	every(500*time.Millisecond, "outbox", a.Worker.Drain)
	every(200*time.Millisecond, "notify", a.Notifications.Deliver)
	every(5*time.Second, "write back counts", a.Engagements.WriteBack)
	every(2*time.Second, "score", func(ctx context.Context) error {
		return a.inTurn(ctx, "score", time.Minute, a.Rankings.Rank)
	})
	every(10*time.Minute, "score everything", func(ctx context.Context) error {
		return a.inTurn(ctx, "score everything", 24*time.Hour, a.Rankings.RankAll)
	})
	every(500*time.Millisecond, "embed", a.Matcher.Work)
	every(500*time.Millisecond, "e-mail", a.Mailer.Dispatch)
	every(500*time.Millisecond, "publish events", a.Relay.Send)
	every(5*time.Minute, "weekly digest", a.Mailer.SendWeeklyDigest)
	every(500*time.Millisecond, "index", a.Search.Work)
	every(500*time.Millisecond, "count keywords", a.Trends.Work)
	every(30*time.Second, "sweep images", a.SweepImages)
	every(time.Minute, "prune", a.Prune)
	loops.Wait()
}

// Prune deletes what has outlived its use, from each table whose turn has come. The turns are kept in the database, so
// nodes share them, and a node that restarts often still gets to them.
func (a *App) Prune(ctx context.Context) error {
	return errors.Join(
		a.inTurn(ctx, "prune the change log", 5*time.Minute, a.Log.Prune),
		a.inTurn(ctx, "prune sign-ins", 5*time.Minute, a.Accounts.PruneSessions),
		a.inTurn(ctx, "prune held names", time.Hour, a.Accounts.PruneHolds),
		a.inTurn(ctx, "prune notifications", time.Hour, a.Notifications.Prune),
		a.inTurn(ctx, "prune pushes", time.Hour, a.Bowls.PrunePushes),
		a.inTurn(ctx, "prune keys", time.Hour, a.Tweets.PruneKeys),
		a.inTurn(ctx, "prune letters", time.Hour, a.Mailer.Prune),
		a.inTurn(ctx, "prune lists", 24*time.Hour, a.Tweets.PruneLists),
		a.Mailer.PruneFiles(ctx), // not in turn: each node has a folder of its own
	)
}

// inTurn does a task unless some node has begun it within the interval.
func (a *App) inTurn(ctx context.Context, task string, interval time.Duration, work func(context.Context) error) error {
	mine, err := a.Worker.Claim(ctx, task, interval)
	if mine && err == nil {
		err = work(ctx)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", task, err)
	}
	return nil
}

// SweepImages deletes the images that are due, unless a backup is under way or another node is at it.
func (a *App) SweepImages(ctx context.Context) error {
	return a.DB.UnlessHeld(ctx, backup.ImageLock, a.Images.Sweep)
}

// Mail sends e-mail until ctx ends, and waits out any outage. Any number of nodes may do so at once.
func (a *App) Mail(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { repeat(ctx, 500*time.Millisecond, "e-mail", a.Mailer.Deliver) })
	loops.Go(func() { repeat(ctx, time.Minute, "prune", a.Mailer.PruneFiles) })
	loops.Wait()
}

// repeat does some work after each pause, until ctx ends.
func repeat(ctx context.Context, interval time.Duration, name string, work func(context.Context) error) {
	for pause := interval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		pause = interval
		if err := work(ctx); err != nil && ctx.Err() == nil {
			slog.ErrorContext(ctx, "background work failed", "work", name, "error", err)
			// What has failed will mostly fail again, so a quick loop slows down rather than flood the log.
			pause = max(interval, afterFailure)
		}
	}
}
