package app

import (
	"context"
	"log/slog"
	"sync"
	"time"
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
	every(time.Hour, "prune notifications", a.Notifications.Prune)
	every(5*time.Second, "write back counts", a.Engagements.WriteBack)
	every(2*time.Second, "score", func(ctx context.Context) error {
		if mine, err := a.Worker.Claim(ctx, "score", time.Minute); !mine || err != nil {
			return err
		}
		return a.Rankings.Rank(ctx)
	})
	every(500*time.Millisecond, "embed", a.Matcher.Work)
	every(500*time.Millisecond, "e-mail", a.Post.Dispatch)
	every(500*time.Millisecond, "publish events", a.Post.Relay)
	every(5*time.Minute, "weekly digest", a.Post.SendWeeklyDigest)
	every(500*time.Millisecond, "index", a.Search.Work)
	every(500*time.Millisecond, "count keywords", a.Trends.Work)
	every(time.Hour, "prune pushes", a.Bowls.PrunePushes)
	every(30*time.Second, "sweep images", a.Images.Sweep)
	every(5*time.Minute, "prune the change log", a.Log.Prune)
	every(5*time.Minute, "prune sign-ins", a.Accounts.PruneSessions)
	loops.Wait()
}

// Mail sends e-mail until ctx ends, and waits out any outage. Any number of nodes may do so at once.
func (a *App) Mail(ctx context.Context) { repeat(ctx, 500*time.Millisecond, "e-mail", a.Post.Deliver) }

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
